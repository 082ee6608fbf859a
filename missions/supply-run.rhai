const ABOUT = "Take all four bases. Roads are five times as fast as swamp, and a base gives you shells.";
const PAR = 50;
const TEAMS = 1;
const TYPE = "strict";

fn on_start() { point_the_way(); }

fn on_base(taken) {
    if taken.id == 1 { say("Stop on a base to load shells. It takes five to knock down a wall."); }
    point_the_way();
}

fn point_the_way() {
    let left = [];
    for base in bases() {
        if base.side == () { left.push(base); }
    }
    show(1, `Bases taken: ${4 - left.len()} of 4`);
    if left.is_empty() { return win(1, "Every base is yours."); }
    mark("Next base", around(left[0], 1));
    if left[0].id == 4 { say("Shoot the wall until it falls. No shells? Go back to a base."); }
}
