//! Runs a mode's script. docs/reference/modes.md is the manual for those who write them.
//!
//! A handler is a function of its event, the world and nothing else. It gives a list of changes,
//! which `runner` sends round the ring.

mod api;
mod arguments;
mod events;
mod handler_run;
mod records;
mod runner;
mod stored_value;

use std::sync::Arc;
use std::time::Duration;

use arguments::Argument;
use bolo_sandbox::Program;
pub use bolo_sandbox::limits::SOURCE_BYTES;
pub(crate) use runner::ScriptRunner;

use crate::ids::TeamId;
use crate::mode::{Mode, NamedAreas, ScriptError};
use crate::text::{Message, Name};
use crate::world::{GameType, Options};

/// A mode that has been read and checked, with what its constants ask of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    pub mode: Arc<Mode>,
    pub teams: Option<u8>,
    pub game_type: Option<GameType>,
    /// A good time in which to win it.
    pub par: Option<Duration>,
}

impl Script {
    /// Finds every mistake that can be found without playing. `title` is for a script that gives none.
    pub fn read(source: &str, title: &str) -> Result<Self, ScriptError> {
        let program = Program::compile(source, &api::API)?;
        let handled =
            events::HANDLERS.iter().enumerate().filter(|(_, it)| program.has_handler(it.name));
        let handlers = handled.fold(0, |bits, (kind, _)| bits | 1 << kind);
        if handlers == 0 {
            return Err(ScriptError::whole(
                "it does nothing: give it a function such as on_start()",
            ));
        }
        let teams: Option<u8> = constant(&program, "TEAMS")?;
        if teams.is_some_and(|teams| usize::from(teams) > TeamId::COUNT) {
            let message = format!("TEAMS must be from 0 to {}", TeamId::COUNT);
            return Err(ScriptError { line: program.line_of("TEAMS"), message });
        }
        let mode = Mode {
            title: Name::new(
                constant::<Option<Message>>(&program, "TITLE")?
                    .as_ref()
                    .map_or(title, Message::as_str),
            ),
            about: constant::<Option<Message>>(&program, "ABOUT")?.unwrap_or_default(),
            source: source.into(),
            handlers,
            areas: NamedAreas::new(),
        };
        let par = constant::<Option<arguments::Seconds>>(&program, "PAR")?;
        let par = par.map(|seconds| Duration::from_millis(seconds.0.0.into()));
        Ok(Self { mode: Arc::new(mode), teams, game_type: constant(&program, "TYPE")?, par })
    }

    /// For a map that has these areas.
    #[must_use]
    pub fn with_areas(mut self, areas: NamedAreas) -> Self {
        Arc::make_mut(&mut self.mode).areas = areas;
        self
    }

    pub fn apply_to(&self, options: &mut Options) {
        options.mode = Some(Arc::clone(&self.mode));
        options.game_type = self.game_type.unwrap_or(options.game_type);
        if let Some(teams) = self.teams {
            options.teams = teams;
            options.people_against_bots &= teams >= 2;
        }
    }

    /// The script of a game's mode.
    pub fn of(mode: &Mode) -> Result<Self, ScriptError> {
        Self::read(&mode.source, mode.title.as_str())
    }
}

fn constant<T: Argument>(program: &Program, name: &str) -> Result<T, ScriptError> {
    T::read(&program.constant(name)).map_err(|why| ScriptError {
        line: program.line_of(name),
        message: format!("{name} {why}"),
    })
}
