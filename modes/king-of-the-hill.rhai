// Shows timers, scores, a marker, the panel and orders to bots.

const ABOUT = "Score a point for each second that your side is alone on the hill. It moves every 90 seconds. 120 wins.";
const TARGET = 120;
const STAY = 90;
const RADIUS = 4;

fn on_start() {
    set_rule("game.hold_to_win", 0);
    move_hill();
    every(STAY, "move");
    every(1, "count");
}

fn on_join(player) {
    add_score(player.side, 0);
    order(player.seat, "defend", state.hill);
}

fn on_timer(timer) {
    if timer.name == "move" {
        move_hill();
        say("The hill has moved");
    } else {
        count();
    }
}

// The hill is on a base if it can be, since tanks can get to those.
fn move_hill() {
    let sites = if bases().is_empty() { starts() } else { bases() };
    let step = random(1, max(1, sites.len() - 1));
    state.site = ((state.site ?? 0) + step) % sites.len();
    let site = sites[state.site];
    state.hill = if bases().is_empty() { land_near(site) } else { [site.x, site.y] };
    show(1, "The hill moves in", STAY);
    for tank in tanks() {
        order(tank.seat, "defend", state.hill);
    }
}

fn count() {
    let hill = around(state.hill, RADIUS);
    let sides = [];
    for tank in tanks_in(hill) {
        if tank.side !in sides { sides.push(tank.side); }
    }
    let king = if sides.len() == 1 { sides[0] };
    mark("Hill", hill, king);
    if king != () && add_score(king, 1) >= TARGET {
        win(king, `They held the hill for ${TARGET} seconds.`);
    }
}
