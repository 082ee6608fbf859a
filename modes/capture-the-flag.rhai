// Shows two teams, pillboxes that a script moves, and areas.

const ABOUT = "Each team's flag is a pillbox. Shoot the enemy's dead, pick it up and drive it home. Three captures win.";
const TEAMS = 2;
const TARGET = 3;
// Pillboxes 1 and 2 are the flags of teams 1 and 2. Lists count from 0.
const HOMES = ["", "Green home", "Red home"];
const FLAGS = ["", "Green flag", "Red flag"];
const FLAG_ARMOUR = 10;
const RADIUS = 4;
const LOOSE_SECONDS = 30;

fn on_start() {
    set_rule("game.hold_to_win", 0);
    state.homes = [(), (), ()];
    for team in [1, 2] {
        state.homes[team] = land_near(far_base(team));
        watch(HOMES[team], home(team));
        set_score(team, 0);
        send_home(team);
    }
    every(2, "direct");
}

// The base that is most on this team's side of the map.
fn far_base(team) {
    let best = starts(team)[0];
    let best_lead = -99999;
    for base in bases() {
        let lead = 0;
        for start in starts(3 - team) { lead += distance(base, start); }
        for start in starts(team) { lead -= distance(base, start); }
        if lead > best_lead { best = base; best_lead = lead; }
    }
    best
}

fn home(team) { around(state.homes[team], RADIUS) }

fn send_home(flag) {
    place_pillbox(flag, state.homes[flag], flag, FLAG_ARMOUR)
        || place_pillbox(flag, land_near(state.homes[flag]), flag, FLAG_ARMOUR);
    state[FLAGS[flag]] = ();
}

fn on_join(player) {
    if player.side > 2 { set_team(player.seat, 1 + player.seat % 2); }
    // A flag has no owner until its team has a player.
    for flag in [1, 2] {
        if pillbox(flag).side == () { send_home(flag); }
    }
}

fn on_pillbox(taken) {
    if taken.id > 2 { return; }
    let name = tank(taken.seat)?.name;
    if taken.id == taken.side {
        send_home(taken.id);
        say(`${name} returned the ${FLAGS[taken.id]}`);
    } else {
        say(`${name} has the ${FLAGS[taken.id]}!`);
        try_to_score(taken.side);
    }
}

fn on_enter(entry) {
    if entry.side <= 2 { try_to_score(entry.side); }
}

fn try_to_score(team) {
    let flag = pillbox(3 - team);
    if flag.carrier == () || flag.side != team || !inside(flag, home(team)) { return; }
    send_home(flag.id);
    say(`${tank(flag.carrier)?.name} captured the ${FLAGS[flag.id]}`);
    if add_score(team, 1) >= TARGET { win(team, `They captured the flag ${TARGET} times.`); }
}

fn on_timer(timer) {
    for team in [1, 2] {
        let flag = pillbox(team);
        let is_home = flag.side == team && flag.armour > 0 && inside(flag, home(team));
        mark(HOMES[team], home(team), team);
        if is_home { unmark(FLAGS[team]); } else { mark(FLAGS[team], flag, team); }
        // A flag that lies about, or has been set up elsewhere, goes home after a while.
        state[FLAGS[team]] = if !is_home && flag.carrier == () { state[FLAGS[team]] ?? time() };
        if time() - (state[FLAGS[team]] ?? time()) >= LOOSE_SECONDS { send_home(team); }
        direct_bots(team);
    }
}

// Every third bot defends, and so does a team's first while its flag is away.
fn direct_bots(team) {
    let own = pillbox(team);
    let theirs = pillbox(3 - team);
    let count = 0;
    for tank in tanks() {
        if tank.side != team || !tank.is_bot { continue; }
        count += 1;
        if theirs.carrier == tank.seat {
            order(tank.seat, "go", state.homes[team]);
        } else if count % 3 == 0 || count == 1 && own.side != team {
            order(tank.seat, "defend", own);
        } else {
            order(tank.seat, "attack", theirs);
        }
    }
}
