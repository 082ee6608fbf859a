const ABOUT = "Reach the far base with no shells. Pillboxes cannot see a tank that is deep in forest, so keep off its edges.";
const PAR = 100;
const TEAMS = 1;
const TYPE = "strict";
// The turns of the path.
const PATH = [[118, 128], [118, 120], [129, 120], [129, 135], [140, 135], [140, 127], [154, 127]];

fn on_start() {
    set_rule("pillbox.calm_reload", 0.4);
    state.tanks = 3;
    show(2, "Tanks left: 3");
    show(1, "Follow the forest to the far base");
    lead_to(0);
}

fn on_enter(entry) { lead_to(min(state.turn + 1, PATH.len() - 1)); }

fn on_spawn(player) { lead_to(0); }

fn lead_to(turn) {
    state.turn = turn;
    watch("turn", around(PATH[turn], 1));
    mark(if turn == PATH.len() - 1 { "Goal" } else { "Next turn" }, PATH[turn]);
}

fn on_base(taken) {
    if taken.id == 2 { win(1, "You slipped past eight pillboxes."); }
}

fn on_kill(kill) {
    state.tanks -= 1;
    show(2, `Tanks left: ${state.tanks}`);
    if state.tanks == 0 { nobody_wins("You ran out of tanks."); } else { say("Stop before each turn, and keep to the middle row of trees."); }
}
