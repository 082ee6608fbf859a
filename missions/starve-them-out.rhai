const ABOUT = "Take all five bases. New tanks come empty here, so a pillbox set beside an enemy base starves its owner.";
const PAR = 300;
const TEAMS = 2;
const TYPE = "strict";

fn on_start() {
    add_bot("normal", 2);
    for base in bases() { give_base(base.id, if base.id <= 2 { 1 } else { 2 }); }
    place_pillbox(3, pillbox(3), 1, 15);
    say("Load shells, pick up the two dead pillboxes, and cut a tree for each");
    count();
}

fn on_base(taken) { count(); }

fn count() {
    let held = 0;
    for base in bases() {
        if base.side == 1 { held += 1; unmark(`Base ${base.id}`); } else { mark(`Base ${base.id}`, base, 2); }
    }
    show(1, `Bases held: ${held} of 5`);
    if held == 5 { win(1, "They have nowhere left to refuel."); }
    if held == 0 { win(2, "You have nowhere left to refuel."); }
}
