const ABOUT = "You and an ally against two hard bots. Hold six bases for 30 seconds. Ping a target, and attack it together.";
const PAR = 600;
const TEAMS = 2;
const TYPE = "open";
const NEEDED = 6;
const SECONDS = 30;

fn on_start() {
    set_rule("game.hold_to_win", 0);
    for team in [1, 2, 2] { add_bot("hard", team); }
    say("Your ally obeys pings, and the words attack, defend, follow and carry on");
    count();
}

fn on_base(taken) { count(); }

fn count() {
    let held = [0, 0, 0];
    for base in bases() {
        if base.side == 1 || base.side == 2 { held[base.side] += 1; }
    }
    show(1, `Bases: yours ${held[1]}, theirs ${held[2]}`);
    let leader = if held[1] >= NEEDED { 1 } else if held[2] >= NEEDED { 2 };
    if leader == state.leader { return; }
    state.leader = leader;
    if leader == () {
        cancel_timer("hold");
        hide(2);
    } else {
        after(SECONDS, "hold");
        show(2, if leader == 1 { "You win in" } else { "They win in" }, SECONDS);
    }
}

fn on_timer(timer) { win(state.leader, `Six bases were held for ${SECONDS} seconds.`); }
