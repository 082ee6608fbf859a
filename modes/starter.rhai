// Change this file in any text editor, and press F5 in the map editor to try it.
// docs/reference/modes.md lists all that a script can do.

const ABOUT = "Drive into a marked area to take it. Every 2 seconds, each area scores for its team. 100 wins.";
const TEAMS = 2;
const TARGET = 100;

fn on_start() {
    if areas().is_empty() { throw "name at least one area in the editor's Mode tab"; }
    set_rule("game.hold_to_win", 0);
    for name in areas() {
        watch(name, area(name));
        mark(name, area(name));
    }
    every(2, "count");
}

// state[name] is the side that holds the area of that name.
fn on_enter(entry) {
    if state[entry.area] == entry.side { return; }
    state[entry.area] = entry.side;
    mark(entry.area, area(entry.area), entry.side);
    say(`${tank(entry.seat)?.name} took ${entry.area}`);
}

fn on_timer(timer) {
    for name in areas() {
        let side = state[name];
        if side != () && add_score(side, 1) >= TARGET { return win(side, `They scored ${TARGET} points.`); }
    }
    for tank in tanks() {
        if tank.is_bot { send_to_nearest(tank); }
    }
}

fn send_to_nearest(bot) {
    let goal = ();
    for name in areas() {
        let place = middle(area(name));
        if state[name] != bot.side && (goal == () || distance(bot, place) < distance(bot, goal)) { goal = place; }
    }
    if goal == () { cancel_order(bot.seat); } else { order(bot.seat, "go", goal); }
}
