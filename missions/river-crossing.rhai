const ABOUT = "Bring shells over the river and break into the fort. Wading ruins them, so have your builder make a bridge.";
const PAR = 90;
const TEAMS = 1;
const TYPE = "strict";
const RIVER = [124, 110, 131, 146];

fn on_start() {
    // There is always another load of shells for a second try.
    set_rule("base.restock", 1);
    watch("river", RIVER);
    show(1, "Load shells at the base");
    mark("Load here", around(base(1), 1));
}

fn on_base(taken) {
    if taken.id == 2 { return win(1, "You brought your shells over dry."); }
    unmark("Load here");
    mark("Wood", [116, 121, 122, 125]);
    show(1, "Cut four trees with the Harvest tool");
    state.trees = 0;
}

fn on_build(work) {
    if work.job == "harvest" && state.trees != () {
        state.trees += 1;
        if state.trees == 4 {
            unmark("Wood");
            mark("Bridge", [124, 128, 131, 128]);
            show(1, "Build road on the river, square by square");
        }
    } else if work.job == "boat" || work.job == "road" && work.x == 131 {
        unmark("Wood");
        unmark("Bridge");
        mark("Fort", around(base(2), 3));
        show(1, "Shoot through both walls to the base");
    }
}

fn on_enter(entry) {
    if terrain(entry) == "river" && tank(entry.seat)?.shells > 0 {
        say("Wading ruins shells. A road on water is a bridge.");
    }
}
