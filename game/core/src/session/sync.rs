//! Getting a copy of the world, keeping it equal to the others', and passing it on.

use crate::event::GameEvent;
use crate::ids::StationId;
use crate::join::{ByteBudget, Delivery, DesyncDetector, SnapshotReceiver, SnapshotSender};
use crate::remote::RemovedMines;
use crate::wire::{self, Opcode};
use crate::world::{Draft, Replica, World};

/// Any station with the world answers within a lap, so after this many turns none has it.
const BOOT_TIMEOUT_TURNS: u32 = 25;
/// Rows wait for room in packets, so they are given longer.
const ROW_TIMEOUT_TURNS: u32 = 100;
/// Long enough for those with part of a world to give up on it, and for an older one to be revived.
pub(super) const GIVE_UP_TURNS: u32 = 2 * ROW_TIMEOUT_TURNS;

#[derive(Default)]
enum State {
    /// Not yet on a ring.
    #[default]
    Empty,
    AwaitingBoot(SnapshotReceiver),
    FetchingRows(Replica),
    Synced(Replica),
}

/// What to do when the world has not come in time.
pub(super) enum Timeout {
    /// Discard the part that has come, and ask again.
    Restart,
    /// Nobody has it, and of those with an older one this station has stood longest. Any that has a
    /// better one restores that afterwards.
    ReviveOlder,
    GiveUp,
}

/// This station's copy of the world, in whatever state that is.
#[derive(Default)]
pub(super) struct WorldSync {
    state: State,
    /// Turns taken since any of the world last came.
    turns_waited: u32,
    /// How many rows were missing when the boot data came.
    rows_wanted: usize,
    /// How many times the world has been asked for.
    fetches: u32,
    /// How many times an older world has been taken up again.
    revivals: u32,
}

/// The parts that work on a copy, and start afresh with each.
#[derive(Default)]
pub(super) struct SyncServices {
    pub(super) sender: SnapshotSender,
    pub(super) desync: DesyncDetector,
    pub(super) removed_mines: RemovedMines,
}

impl WorldSync {
    /// The world, once all of it has come.
    pub(super) fn world(&self) -> Option<&World> {
        self.whole().map(Replica::world)
    }

    pub(super) fn whole(&self) -> Option<&Replica> {
        if let State::Synced(replica) = &self.state { Some(replica) } else { None }
    }

    /// Even while rows of it are missing.
    pub(super) fn replica(&self) -> Option<&Replica> {
        match &self.state {
            State::FetchingRows(replica) | State::Synced(replica) => Some(replica),
            State::Empty | State::AwaitingBoot(_) => None,
        }
    }

    /// Call [`Self::on_rows`] if this is given any rows.
    pub(super) fn replica_mut(&mut self) -> Option<&mut Replica> {
        match &mut self.state {
            State::FetchingRows(replica) | State::Synced(replica) => Some(replica),
            State::Empty | State::AwaitingBoot(_) => None,
        }
    }

    pub(super) fn fetches(&self) -> u32 {
        self.fetches
    }

    pub(super) fn revivals(&self) -> u32 {
        self.revivals
    }

    pub(super) fn rows_wanted(&self) -> usize {
        self.rows_wanted
    }

    /// How much of the world has come, from 0 to 1.
    pub(super) fn share_fetched(&self) -> f32 {
        const BOOT_DATA: f32 = 0.2;
        let missing = self.replica().map(|replica| replica.missing_rows().iter().count());
        missing.map_or(0.0, |missing| {
            1.0 - (1.0 - BOOT_DATA) * missing as f32 / self.rows_wanted.max(1) as f32
        })
    }

    pub(super) fn install(&mut self, replica: Replica) {
        self.state =
            if replica.is_whole() { State::Synced(replica) } else { State::FetchingRows(replica) };
    }

    pub(super) fn revive(&mut self, older: Replica) {
        self.revivals = self.revivals.wrapping_add(1);
        self.install(older);
    }

    /// Gives up the copy, which it returns if it was whole, and waits for boot data.
    pub(super) fn discard(&mut self, stations: &[StationId], has_older: bool) -> Option<Replica> {
        let receiver = SnapshotReceiver::new(stations, has_older || self.whole().is_some());
        (self.turns_waited, self.rows_wanted) = (0, 0);
        self.fetches = self.fetches.wrapping_add(1);
        match std::mem::replace(&mut self.state, State::AwaitingBoot(receiver)) {
            State::Synced(replica) => Some(replica),
            State::Empty | State::AwaitingBoot(_) | State::FetchingRows(_) => None,
        }
    }

    /// Called with every packet, empty ones too.
    pub(super) fn on_packet(&mut self, from: StationId, opcodes: &[Opcode]) {
        if let State::AwaitingBoot(receiver) = &mut self.state {
            receiver.on_packet(from, opcodes);
            if let [Opcode::Boot { .. }] = opcodes {
                self.turns_waited = 0;
            }
        }
    }

    /// Takes a delivery while there is no replica. With the last of the boot data it gives all that
    /// has been delivered since that was taken, which is now to be applied.
    pub(super) fn receive_boot(
        &mut self,
        delivery: Delivery,
        older: Option<&World>,
        events: &mut Vec<GameEvent>,
    ) -> Option<Vec<Delivery>> {
        let State::AwaitingBoot(receiver) = &mut self.state else { return None };
        let (data, backlog) =
            receiver.on_delivery(delivery, |stage| events.push(GameEvent::Boot(stage)))?;
        let replica = Replica::boot(&data, older).ok()?;
        (self.turns_waited, self.rows_wanted) = (0, replica.missing_rows().iter().count());
        self.install(replica);
        Some(backlog)
    }

    /// Called after a packet that filled in some rows.
    pub(super) fn on_rows(&mut self) {
        self.turns_waited = 0;
        match std::mem::replace(&mut self.state, State::Empty) {
            State::FetchingRows(replica) => self.install(replica),
            state => {
                debug_assert!(false, "only a replica that lacks rows takes any");
                self.state = state;
            }
        }
    }

    /// Counts a turn that was spent waiting for the world.
    pub(super) fn on_turn_waited(&mut self, me: StationId) -> Option<Timeout> {
        self.turns_waited = self.turns_waited.saturating_add(1);
        let turns = self.turns_waited;
        let State::AwaitingBoot(receiver) = &mut self.state else {
            debug_assert!(matches!(self.state, State::FetchingRows(_)), "it waits for nothing");
            return (turns >= ROW_TIMEOUT_TURNS).then_some(Timeout::Restart);
        };
        // Any sooner, and its rows would be mixed with what others have of the newer world.
        if turns >= BOOT_TIMEOUT_TURNS && receiver.reviver() == Some(me) {
            return Some(Timeout::ReviveOlder);
        } else if turns.is_multiple_of(BOOT_TIMEOUT_TURNS) && turns != GIVE_UP_TURNS {
            receiver.ask_again();
        }
        (turns >= GIVE_UP_TURNS).then_some(Timeout::GiveUp)
    }

    /// The packet of a station that does not have the whole world.
    pub(super) fn request(
        &self,
        me: StationId,
        sender: &mut SnapshotSender,
        budget: ByteBudget,
    ) -> Vec<u8> {
        match &self.state {
            State::Empty => Vec::new(),
            State::AwaitingBoot(receiver) => wire::encode(&receiver.request()),
            State::FetchingRows(replica) | State::Synced(replica) => {
                let mut draft = Draft::new(replica.world(), me, budget.packet_bytes);
                sender.exchange_rows(&mut draft, replica.missing_rows(), budget);
                draft.payload()
            }
        }
    }
}
