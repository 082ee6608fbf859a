const ABOUT = "These two pillboxes never calm down. Build a wall just off the line between you, and shoot past its corner.";
const PAR = 120;
const TEAMS = 1;
const TYPE = "open";

fn on_start() {
    set_rule("game.hold_to_win", 0);
    set_rule("base.restock", 2);
    set_rule("pillbox.calm_reload", 0.6);
    set_rule("pillbox.angry_reload", 0.3);
    set_rule("ground.wall_hits", 8);
    state.tanks = 3;
    show(2, "Tanks left: 3");
    point_the_way();
}

fn on_build(work) {
    if work.job != "wall" || state.has_built == true { return; }
    state.has_built = true;
    say("It aims at your middle, but you need only hit its edge. Two walls last longer.");
}

fn on_kill(kill) {
    state.tanks -= 1;
    show(2, `Tanks left: ${state.tanks}`);
    if state.tanks == 0 { nobody_wins("You ran out of tanks."); } else { say("Send the builder from over 8 squares away, where it cannot see you."); }
}

fn on_pillbox(taken) { point_the_way(); }

fn point_the_way() {
    let left = [];
    for pillbox in pillboxes() {
        if pillbox.side == () { left.push(pillbox); }
    }
    show(1, `Pillboxes taken: ${2 - left.len()} of 2`);
    if left.is_empty() { win(1, "Both pillboxes are yours."); } else { mark("Target", around(left[0], 1)); }
}
