//! The things in the world, as the records that a script reads.

use bolo_sandbox::Value;

use crate::ids::{BaseId, PillboxId, SeatId, Side};
use crate::units::{Area, Square};
use crate::world::World;

macro_rules! numbered_from_1 {
    ($($id:ty: $index:expr;)*) => {$(
        impl From<$id> for Value {
            fn from(id: $id) -> Self {
                Self::Whole(i64::from($index(id)) + 1)
            }
        }
    )*};
}

numbered_from_1! {
    SeatId: u8::from;
    BaseId: u8::from;
    PillboxId: u8::from;
    Side: |side: Side| side.0;
}

impl From<Square> for Value {
    fn from(Square { x, y }: Square) -> Self {
        Self::record([("x", x.into()), ("y", y.into())])
    }
}

impl From<Area> for Value {
    fn from(area: Area) -> Self {
        let (first, last) = area.corners();
        Self::from_iter([first.x, first.y, last.x, last.y])
    }
}

/// None for a seat that is empty, or is being given up.
pub(super) fn tank(world: &World, id: SeatId) -> Option<Value> {
    let seat = world.seat(id).filter(|seat| !seat.is_forfeit())?;
    Some(Value::record([
        ("seat", id.into()),
        ("name", seat.name.as_str().into()),
        ("side", seat.side.into()),
        ("x", seat.square.x.into()),
        ("y", seat.square.y.into()),
        ("alive", seat.is_on_field().into()),
        ("is_bot", seat.occupant.is_bot.into()),
        ("is_added", seat.game_bot.is_some_and(|bot| bot.is_scripted).into()),
        ("armour", seat.stocks.armour.into()),
        ("shells", seat.stocks.shells.into()),
        ("mines", seat.stocks.mines.into()),
        ("wood", seat.stocks.wood.into()),
        ("kills", seat.kills.into()),
        ("deaths", seat.deaths.into()),
    ]))
}

pub(super) fn base(world: &World, id: BaseId) -> Option<Value> {
    let base = world.base(id)?;
    Some(Value::record([
        ("id", id.into()),
        ("x", base.square.x.into()),
        ("y", base.square.y.into()),
        ("side", world.side_of(base.owner).into()),
        ("armour", base.stocks.armour.into()),
        ("shells", base.stocks.shells.into()),
        ("mines", base.stocks.mines.into()),
    ]))
}

/// One that is carried is where its carrier is.
pub(super) fn pillbox(world: &World, id: PillboxId) -> Option<Value> {
    let pillbox = world.pillbox(id)?;
    let square = pillbox.square.or_else(|| Some(world.seat(pillbox.carrier()?)?.square))?;
    Some(Value::record([
        ("id", id.into()),
        ("x", square.x.into()),
        ("y", square.y.into()),
        ("side", world.side_of(pillbox.owner).into()),
        ("armour", pillbox.armour.into()),
        ("carrier", pillbox.carrier().into()),
    ]))
}
