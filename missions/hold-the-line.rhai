const ABOUT = "Keep your base through three attacks. Pick up the dead pillboxes, set them round it, and mine the road.";
const PAR = 210;
const TEAMS = 2;
const TYPE = "open";
const WAVES = [["easy"], ["normal"], ["normal", "easy"]];

fn on_start() {
    set_rule("game.hold_to_win", 0);
    set_rule("base.restock", 5);
    give_base(1, 1);
    mark("Your base", around(base(1), 1), 1);
    state.wave = 0;
    prepare(60);
}

fn prepare(seconds) {
    show(1, `Attack ${state.wave + 1} of 3 comes in`, seconds);
    after(seconds, "attack");
}

fn on_timer(timer) {
    state.left = WAVES[state.wave].len();
    for skill in WAVES[state.wave] { add_bot(skill, 2); }
    state.wave += 1;
    show(1, `Attack ${state.wave} of 3: destroy it`);
    say("Here they come, from the east");
}

fn on_join(player) {
    if player.side == 2 { order(player.seat, "attack", base(1)); } else { order(player.seat, "defend", base(1)); }
}

fn on_kill(kill) {
    if !remove_bot(kill.seat) { return; }
    state.left -= 1;
    if state.left > 0 { return; }
    if state.wave == WAVES.len() { return win(1, "The base held."); }
    say("Use the Pillbox tool on a damaged one to repair it");
    prepare(25);
}

fn on_base(taken) {
    if taken.side == 2 { win(2, "They took your base."); }
}
