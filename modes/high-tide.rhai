// Shows a script that changes the map.

const ABOUT = "The sea closes in. Every 5 seconds, each dry base scores a point for its side. Stay inside the marked square.";
const TIDES = 8;
const TIDE_SECONDS = 40;
const LAST_RADIUS = 9;

fn on_start() {
    set_rule("game.hold_to_win", 0);
    let places = if bases().is_empty() { starts() } else { bases() };
    state.middle = most_central(places);
    state.radius = LAST_RADIUS;
    for place in places { state.radius = max(state.radius, distance(place, state.middle) + 3); }
    state.tides = 0;
    // Nothing has been flooded yet.
    state.shore = 255;
    warn();
    every(TIDE_SECONDS, "tide");
    every(5, "count");
}

fn most_central(places) {
    let best = ();
    let least = 99999;
    for place in places {
        let total = 0;
        for other in places { total += distance(place, other) * distance(place, other) / 16; }
        if total < least { best = [place.x, place.y]; least = total; }
    }
    best
}

fn on_timer(timer) {
    if timer.name == "count" {
        count();
    } else if state.tides == TIDES {
        leader_wins("The points were counted at high tide.");
    } else {
        flood();
        warn();
    }
}

fn warn() {
    let left = TIDES - state.tides;
    if left > 0 { state.radius -= (state.radius - LAST_RADIUS) / left; }
    mark("Dry land", around(state.middle, state.radius));
    show(1, if left > 0 { "The sea rises in" } else { "The round ends in" }, TIDE_SECONDS);
}

// Fills the four strips between the old shore and the new.
fn flood() {
    let old = around(state.middle, state.shore);
    let dry = around(state.middle, state.radius);
    if dry[1] > old[1] { fill([old[0], old[1], old[2], dry[1] - 1], "deep_sea"); }
    if dry[3] < old[3] { fill([old[0], dry[3] + 1, old[2], old[3]], "deep_sea"); }
    if dry[0] > old[0] { fill([old[0], dry[1], dry[0] - 1, dry[3]], "deep_sea"); }
    if dry[2] < old[2] { fill([dry[2] + 1, dry[1], old[2], dry[3]], "deep_sea"); }
    for pillbox in pillboxes() {
        if pillbox.carrier == () && pillbox.armour > 0 && !inside(pillbox, dry) {
            place_pillbox(pillbox.id, pillbox, (), 0);
        }
    }
    state.shore = state.radius;
    state.tides += 1;
    say("The sea has risen");
}

fn count() {
    let safe = [];
    for base in bases() {
        if distance(base, state.middle) <= state.shore && base.side != () { add_score(base.side, 1); }
        if distance(base, state.middle) <= state.radius { safe.push(base); }
    }
    // Each bot goes for the nearest base that will stay dry and is not its side's.
    for tank in tanks() {
        let goal = state.middle;
        let least = 999;
        for base in safe {
            if base.side != tank.side && distance(base, tank) < least { goal = base; least = distance(base, tank); }
        }
        order(tank.seat, "attack", goal);
    }
}
