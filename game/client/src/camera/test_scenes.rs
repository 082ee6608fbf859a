//! Scenes for tests.

use bolo_core::ids::SeatId;
use bolo_core::scene::{Phase, Player, Scene, Shell, Tank};
use bolo_core::units::{Position, Square};

pub fn seat(index: u8) -> SeatId {
    SeatId::new(index).unwrap()
}

pub fn place(east: u8) -> Position {
    Square::new(east, 100).centre()
}

/// A tank at each of these places along one row, each on a side of its own.
pub fn field(places: &[u8]) -> Scene {
    let mut scene = Scene { phase: Phase::Playing { left: None }, ..Scene::default() };
    for (seat, &east) in SeatId::all().zip(places) {
        let (mut player, mut tank) = (Player::default(), Tank::default());
        (player.seat, player.side, player.alive, player.connected) = (seat, seat, true, true);
        player.name = format!("Tank {}", seat.index()).into();
        (tank.seat, tank.position) = (seat, place(east));
        scene.players.push(player);
        scene.tanks.push(tank);
    }
    scene
}

pub fn shell_at(east: u8) -> Shell {
    Shell { position: place(east), ..Shell::default() }
}
