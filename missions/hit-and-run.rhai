const ABOUT = "Take both pillboxes. Each hit makes one fire faster, so shoot a few times, drive away, and let it calm down.";
const PAR = 180;
const TEAMS = 1;
const TYPE = "open";

fn on_start() {
    set_rule("game.hold_to_win", 0);
    set_rule("base.restock", 2);
    // There is no wood here, so there are no walls to hide behind.
    set_rule("ground.growth", 3600);
    state.tanks = 3;
    show(2, "Tanks left: 3");
    point_the_way();
}

fn on_join(player) { stock_tank(player.seat, #{ wood: 0 }); }

fn on_spawn(player) { stock_tank(player.seat, #{ wood: 0 }); }

fn on_kill(kill) {
    state.tanks -= 1;
    show(2, `Tanks left: ${state.tanks}`);
    if state.tanks == 0 { nobody_wins("You ran out of tanks."); } else { say("Turn away after three or four hits, and mend your armour at the base."); }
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
