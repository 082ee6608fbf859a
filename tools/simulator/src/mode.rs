//! The mode that scripted seeds play, and the check that it has handled each event once.

use bolo_core::ids::TeamId;
use bolo_core::script::Script;
use bolo_core::world::{Options, World};

/// It counts its events in its state and in a score, and stops if they differ. The padding makes a
/// result span packets on a slow wire.
const SOURCE: &str = r#"
    fn on_start() { state.ticks = 0; every(0.5, "tick"); count(); }
    fn on_join(player) { count(); }
    fn on_leave(player) { count(); }
    fn on_spawn(player) { count(); }
    fn on_kill(kill) { count(); }
    fn on_base(taken) { count(); }
    fn on_timer(timer) {
        state.ticks += 1;
        if state.ticks > 2 * time() + 2 { throw "a timer ran early or twice"; }
        if state.ticks % 6 == 0 {
            let padding = [];
            for item in 0..200 { padding.push(random(0, 99)); }
            state.padding = padding;
            fill([128, 30], if state.ticks % 12 == 0 { "boat" } else { "river" });
        }
        count();
    }
    fn count() {
        state.events = (state.events ?? 0) + 1;
        if add_score(1, 1) != state.events { throw "half of a result was applied"; }
    }"#;

pub fn add_to(options: &mut Options) {
    Script::read(SOURCE, "Ledger").expect("it is our own script").apply_to(options);
}

/// What is wrong, unless the mode is running and has counted every event that it was given.
pub fn fault(world: &World) -> Option<String> {
    let counted = TeamId::new(0).and_then(|team| world.points_of_team(team)).unwrap_or(0);
    let handled = world.mode_events_handled();
    let miscount = || format!("it counted {counted} of {handled} events");
    let failure = world.mode_fault().map(|fault| fault.message.to_string());
    failure.or_else(|| (u64::try_from(counted) != Ok(handled)).then(miscount))
}

#[test]
fn a_mode_that_counts_an_event_twice_is_caught() {
    let faults = [1, 2].map(|points| {
        let mut options = Options::default();
        let source = format!("fn on_start() {{ add_score(1, {points}); }}");
        Script::read(&source, "Test").unwrap().apply_to(&mut options);
        let mut session = bolo_core::session::Session::found(
            &Default::default(),
            options,
            1,
            bolo_bots::new_pilot,
        );
        session.add_player(Default::default());
        (0..10).for_each(|_| session.tick_alone());
        fault(session.world().unwrap())
    });
    assert_eq!(faults, [None, Some("it counted 2 of 1 events".to_owned())]);
}
