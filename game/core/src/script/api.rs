//! The functions that a script can call. docs/reference/modes.md describes each.

use bolo_sandbox::{Api, Function, Host, Value};

use super::arguments::{Argument, Seconds, SomeStocks, terrain_name};
use super::events::HANDLERS;
use super::handler_run::HandlerRun;
use super::records;
use crate::bot::Skill;
use crate::ids::{BaseId, PillboxId, SeatId, Side, TeamId};
use crate::mode::{ModeOrder, OrderKind, PanelText};
use crate::rules::{Figure, Unit};
use crate::terrain::{Cell, Terrain};
use crate::text::{Message, Name};
use crate::units::{Area, Square};
use crate::wire::{Change, Marker, PanelLine, TableEntry, Timer, Winner};
use crate::world::World;

type Call = fn(&mut HandlerRun, &[Value]) -> Result<Value, String>;

/// Declares [`API`], and the code of each function at the same place in `CALLS`. A body gives
/// anything that makes a [`Value`], and can use `?` to stop the script.
macro_rules! functions {
    ($run:ident: $(fn $name:ident($($parameter:ident: $kind:ty),*) $body:block)*) => {
        pub(super) static API: Api = Api {
            handlers: HANDLERS,
            functions: &[$(Function {
                name: stringify!($name),
                parameters: &[$((stringify!($parameter), <$kind>::check)),*],
            }),*],
        };

        static CALLS: &[Call] = &[$(|$run, arguments| {
            let [$($parameter),*] = arguments else { return Err("wrong number of arguments".into()) };
            $(let $parameter = <$kind>::read($parameter).map_err(|why| {
                format!("{}: {} {why}", stringify!($name), stringify!($parameter))
            })?;)*
            let _ = &$run;
            Ok(Value::from($body))
        }),*];
    };
}

functions! {
    run:

    // Reading the world.
    fn time() { run.world().played().as_secs() as i64 }
    fn tank(seat: Option<SeatId>) { seat.and_then(|seat| records::tank(run.world(), seat)) }
    fn tanks() { Value::from_iter(SeatId::all().filter_map(|id| records::tank(run.world(), id))) }
    fn tanks_in(area: Area) {
        let inside = run.world().tanks_where(|square| area.contains(square));
        Value::from_iter(inside.iter().filter_map(|id| records::tank(run.world(), id)))
    }
    fn base(id: BaseId) { records::base(run.world(), id) }
    fn bases() { Value::from_iter(BaseId::all().filter_map(|id| records::base(run.world(), id))) }
    fn pillbox(id: PillboxId) { records::pillbox(run.world(), id) }
    fn pillboxes() { Value::from_iter(PillboxId::all().filter_map(|id| records::pillbox(run.world(), id))) }
    fn starts() { Value::from_iter(run.world().starts().iter().map(|start| start.square)) }
    fn starts(team: TeamId) {
        let world = run.world();
        Value::from_iter(world.starts_of_team(Some(team)).into_iter().map(|at| world.starts()[at].square))
    }
    fn terrain(place: Square) { terrain_name(run.world().terrain(place)) }
    fn rule(name: Figure) {
        let value = run.world().rules().get(name).value();
        if name.unit() == Unit::Count { Value::Whole(value as i64) } else { Value::Decimal(value) }
    }

    // Places.
    fn areas() { Value::from_iter(named_areas(run.world()).map(|(name, _)| name.as_str())) }
    fn area(name: Name) {
        let found = named_areas(run.world()).find(|(other, _)| **other == name);
        *found.ok_or_else(|| format!("the map has no area named \"{name}\""))?.1
    }
    fn middle(area: Area) { area.middle() }
    fn around(place: Square, radius: u8) { Area::around(place, radius) }
    fn distance(from: Square, to: Square) { from.axis_distance(to) }
    fn inside(place: Square, area: Area) { area.contains(place) }
    fn land_near(place: Square) { run.search(place, is_open_land)?.unwrap_or(place) }
    fn random(least: i32, most: i32) { run.rng.i32(least.min(most)..=most.max(least)) }

    // Changing the world.
    fn fill(area: Area, terrain: Terrain) { run.make(Change::Fill { area, cell: terrain.into() })?; }
    fn lay_mine(place: Square) {
        let cell = Cell::new(run.world().terrain(place)).with_mine(true);
        let is_free = !place.is_border() && !run.world().is_occupied(place);
        is_free && cell.is_mined() && run.make(Change::Fill { area: Area::around(place, 0), cell })?
    }
    fn place_pillbox(id: PillboxId, place: Square, side: Option<Side>, armour: u8) {
        let owner = run.first_seat_of(side);
        run.make(Change::PlacePillbox { pillbox: id, square: place, owner, armour })?
    }
    fn give_base(id: BaseId, side: Option<Side>) {
        run.make(Change::GiveBase { base: id, owner: run.first_seat_of(side) })?
    }
    fn stock_base(id: BaseId, stocks: SomeStocks) {
        let stocks = stocks.over(run.world().base(id).map(|base| base.stocks).unwrap_or_default());
        run.make(Change::StockBase { base: id, stocks })?
    }
    fn stock_tank(seat: SeatId, stocks: SomeStocks) {
        let stocks = stocks.over(run.world().seat(seat).map(|seat| seat.stocks).unwrap_or_default());
        run.make(Change::StockTank { seat, stocks })?
    }
    fn set_team(seat: SeatId, team: TeamId) { run.make(Change::SetTeam { seat, team })? }
    fn set_rule(name: Figure, value: f64) {
        let amount = name.amount(value).map_err(|error| error.to_string())?;
        if run.world().rules().get(name) != amount {
            run.make(Change::SetRule { figure: name, amount })?;
        }
    }

    // Bots.
    fn add_bot(skill: Skill, team: Option<TeamId>) { run.make(Change::AddBot { skill, team })? }
    fn remove_bot(seat: SeatId) { run.make(Change::RemoveBot { seat })? }
    fn order(seat: SeatId, kind: OrderKind, place: Square) {
        if run.world().seat(seat).is_some_and(|seat| seat.occupant.is_bot) {
            run.put(TableEntry::Order { seat, order: Some(ModeOrder { kind, square: place }) })?;
        }
    }
    fn cancel_order(seat: SeatId) { run.put(TableEntry::Order { seat, order: None })? }

    // Asking for events.
    fn after(seconds: Seconds, name: Name) {
        let timer = Timer { due: run.world().clock() + seconds.0.ticks(), period: None };
        run.put(TableEntry::Timer { name, timer: Some(timer) })?
    }
    fn every(seconds: Seconds, name: Name) {
        let timer = Timer { due: run.world().clock() + seconds.0.ticks(), period: Some(seconds.0) };
        run.put(TableEntry::Timer { name, timer: Some(timer) })?
    }
    fn cancel_timer(name: Name) { run.put(TableEntry::Timer { name, timer: None })? }
    fn watch(name: Name, area: Area) { run.put(TableEntry::Area { name, area: Some(area) })? }
    fn unwatch(name: Name) { run.put(TableEntry::Area { name, area: None })? }

    // Showing things.
    fn say(text: Message) { run.make(Change::Say { to: None, text })?; }
    fn say_to(seat: SeatId, text: Message) { run.make(Change::Say { to: Some(seat), text })?; }
    fn mark(label: Name, area: Area) {
        run.put(TableEntry::Marker { label, marker: Some(Marker { area, side: None }) })?
    }
    fn mark(label: Name, area: Area, side: Option<Side>) {
        run.put(TableEntry::Marker { label, marker: Some(Marker { area, side }) })?
    }
    fn unmark(label: Name) { run.put(TableEntry::Marker { label, marker: None })? }
    fn show(row: u8, text: PanelText) {
        run.put(TableEntry::Panel { row, line: Some(PanelLine { text, until: None }) })?
    }
    fn show(row: u8, text: PanelText, seconds: Seconds) {
        let until = Some(run.world().clock() + seconds.0.ticks());
        run.put(TableEntry::Panel { row, line: Some(PanelLine { text, until }) })?
    }
    fn hide(row: u8) { run.put(TableEntry::Panel { row, line: None })? }

    // Scores and endings.
    fn score(side: Side) { run.world().points_of(side).unwrap_or(0) }
    fn set_score(side: Side, points: i32) { run.put(TableEntry::Score { side, points: Some(points) })? }
    fn add_score(side: Side, points: i32) {
        let total = run.world().points_of(side).unwrap_or(0).saturating_add(points);
        run.put(TableEntry::Score { side, points: Some(total) })?;
        total
    }
    fn win(side: Side, text: Message) { run.make(Change::End { winner: Winner::Side { side }, text })?; }
    fn leader_wins(text: Message) { run.make(Change::End { winner: Winner::Leader, text })?; }
    fn nobody_wins(text: Message) { run.make(Change::End { winner: Winner::Nobody, text })?; }
}

fn named_areas(world: &World) -> impl Iterator<Item = (&Name, &Area)> {
    world.options().mode.iter().flat_map(|mode| &mode.areas)
}

fn is_open_land(world: &World, square: Square) -> bool {
    world.terrain(square).holds_mine() && !world.is_occupied(square)
}

impl Host for HandlerRun {
    fn call(&mut self, function: usize, arguments: &[Value]) -> Result<Value, String> {
        CALLS.get(function).ok_or("no such function")?(self, arguments)
    }

    fn get(&mut self, key: &str) -> Value {
        self.state(key)
    }

    fn set(&mut self, key: &str, value: Value) -> Result<(), String> {
        self.set_state(key, &value)
    }
}

#[test]
fn the_manual_has_every_function_and_every_field_of_every_event() {
    let manual = include_str!("../../../../docs/reference/modes.md");
    for Function { name, parameters } in API.functions {
        let form =
            format!("`{name}({})`", Vec::from_iter(parameters.iter().map(|it| it.0)).join(", "));
        assert!(manual.contains(&form), "{form}");
    }
    for handler in HANDLERS {
        assert!(manual.contains(&format!("`{}(", handler.name)), "{}", handler.name);
        assert!(handler.fields.iter().all(|field| manual.contains(&format!("`{field}`"))));
    }
}
