// Shows adding and removing bots, stocks, and players who win or lose together.

const ABOUT = "Play together against six waves of bots. Destroy every attacker before your shared lives run out.";
const TEAMS = 1;
const DEFENDERS = 1;
const ATTACKERS = 2;
const SKILLS = ["easy", "easy", "easy", "normal", "normal", "hard"];
const REST = 20;

fn on_start() {
    set_rule("game.hold_to_win", 0);
    state.wave = 0;
    state.lives = 0;
    state.most_defenders = 0;
    for base in bases() { give_base(base.id, DEFENDERS); }
    for pillbox in pillboxes() {
        if pillbox.id % 2 == 0 { place_pillbox(pillbox.id, pillbox, DEFENDERS, 15); }
        // One that covers a start would settle the game by itself.
        for start in starts() {
            if distance(pillbox, start) <= 8 { place_pillbox(pillbox.id, pillbox, (), 0); break; }
        }
    }
    rest();
    every(3, "direct");
}

fn on_join(player) {
    if tank(player.seat)?.is_added ?? true { return; }
    set_team(player.seat, DEFENDERS);
    // Each new defender brings lives, but leaving and coming back does not.
    if team(DEFENDERS).len() > state.most_defenders {
        state.most_defenders += 1;
        change_lives(if state.most_defenders == 1 { 6 } else { 3 });
    }
}

fn on_kill(kill) {
    if kill.side == DEFENDERS {
        change_lives(-1);
        if state.lives <= 0 { win(ATTACKERS, `The defenders fell in wave ${state.wave} of ${SKILLS.len()}.`); }
    } else if remove_bot(kill.seat) {
        state.left -= 1;
    }
}

fn on_timer(timer) {
    if timer.name == "wave" {
        state.wave += 1;
        state.left = max(1, state.most_defenders * (state.wave + 2) / 3);
        say(`Wave ${state.wave} is coming`);
    }
    if state.left == () { return; }
    if state.left > 0 {
        attack();
    } else if state.wave == SKILLS.len() {
        win(DEFENDERS, "Every wave was beaten.");
    } else {
        rest();
    }
}

fn attack() {
    show(2, `Wave ${state.wave} of ${SKILLS.len()}: ${state.left} left`);
    let attackers = team(ATTACKERS);
    // Those that there is no seat for come later. In a full game none can.
    for missing in attackers.len()..state.left {
        if !add_bot(SKILLS[state.wave - 1], ATTACKERS) && attackers.is_empty() && missing == 0 {
            nobody_wins("There is no seat left for an attacker.");
        }
    }
    let defenders = team(DEFENDERS);
    if defenders.is_empty() { return; }
    for attacker in attackers {
        order(attacker.seat, "attack", defenders[attacker.seat % defenders.len()]);
    }
    for defender in defenders {
        if !attackers.is_empty() { order(defender.seat, "attack", attackers[0]); }
    }
}

fn rest() {
    state.left = ();
    for tank in team(DEFENDERS) {
        cancel_order(tank.seat);
        stock_tank(tank.seat, #{ armour: 99, shells: 99, mines: 99, wood: 99 });
    }
    show(2, `Wave ${state.wave + 1} comes in`, REST);
    after(REST, "wave");
}

fn change_lives(by) {
    state.lives += by;
    show(1, `Lives: ${state.lives}`);
}

fn team(side) {
    let found = [];
    for tank in tanks() {
        if tank.side == side { found.push(tank); }
    }
    found
}
