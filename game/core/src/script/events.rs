//! The handlers that a script can have, and the record that each is given.

use bolo_sandbox::{Handler, Value};

use crate::job::Job;
use crate::wire::{ScriptEvent, TankEvent};

/// In the order of [`ScriptEvent::kind`].
pub(super) const HANDLERS: &[Handler] = &[
    Handler { name: "on_start", fields: &[] },
    Handler { name: "on_timer", fields: &["name"] },
    Handler { name: "on_join", fields: &["seat", "side", "x", "y"] },
    Handler { name: "on_leave", fields: &["seat", "side", "x", "y", "name"] },
    Handler { name: "on_spawn", fields: &["seat", "side", "x", "y"] },
    Handler { name: "on_kill", fields: &["seat", "side", "x", "y", "by", "by_side"] },
    Handler { name: "on_base", fields: &["seat", "side", "x", "y", "id", "from_side"] },
    Handler { name: "on_pillbox", fields: &["seat", "side", "x", "y", "id", "from_side"] },
    Handler { name: "on_build", fields: &["seat", "side", "x", "y", "job"] },
    Handler { name: "on_enter", fields: &["seat", "side", "x", "y", "area"] },
];

/// The handler's name, and its argument if it takes one.
pub(super) fn call_for(event: &ScriptEvent) -> (&'static str, Option<Value>) {
    let Handler { name, fields } = HANDLERS[event.kind()];
    let values = match event {
        ScriptEvent::Start => return (name, None),
        ScriptEvent::Timer { name } => vec![name.as_str().into()],
        ScriptEvent::Tank { seat, side, square, what } => {
            let common = vec![(*seat).into(), (*side).into(), square.x.into(), square.y.into()];
            [common, particulars(what)].concat()
        }
    };
    (name, Some(Value::Record(fields.iter().map(|&field| field.into()).zip(values).collect())))
}

fn particulars(event: &TankEvent) -> Vec<Value> {
    match *event {
        TankEvent::Join | TankEvent::Spawn => Vec::new(),
        TankEvent::Leave { ref name } | TankEvent::Entered { area: ref name } => {
            vec![name.as_str().into()]
        }
        TankEvent::Death { by } => vec![by.map(|it| it.0).into(), by.map(|it| it.1).into()],
        TankEvent::TookBase { base, from } => vec![base.into(), from.into()],
        TankEvent::TookPillbox { pillbox, from } => vec![pillbox.into(), from.into()],
        TankEvent::Built { job } => vec![job_name(job).into()],
    }
}

fn job_name(job: Job) -> &'static str {
    match job {
        Job::Harvest => "harvest",
        Job::Road => "road",
        Job::Wall | Job::MendWall => "wall",
        Job::Boat => "boat",
        Job::PlacePillbox => "pillbox",
        Job::RepairPillbox => "repair",
        Job::Mine => "mine",
    }
}
