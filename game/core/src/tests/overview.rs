//! What an onlooker is shown, at a station that knows much more.

use super::picture::at;
use super::rig::{LAPS, Rig, seat};
use super::told::{headlines, messages, name};
use crate::allegiance::Allegiance;
use crate::input::{Audience, Command, Tool};
use crate::news::Headline;
use crate::scene::{Loudness, Scene, SoundKind, ViewOptions};
use crate::terrain::Terrain;
use crate::text::Message;
use crate::world::Options;

fn public(rig: &Rig) -> Scene {
    rig.session(0).overview(ViewOptions::default())
}

/// The most that any lens shows.
fn keenest(rig: &Rig) -> Scene {
    let ear = Some(at(0, 0).centre());
    rig.session(0).overview(ViewOptions { ear, side: Some(seat(0)), sees_under_forest: true })
}

#[test]
fn mines_show_only_in_a_game_where_nobody_hides_them() {
    for hidden_mines in [true, false] {
        let mut rig =
            Rig::with(Options { hidden_mines, ..Options::default() }, Terrain::Grass, "0.. ..*");
        rig.put(0, at(1, 0).centre());
        rig.run(5);
        rig.order(0, Tool::Mine, 0, 0);
        rig.until(|rig| rig.sees_mine(0, 0, 0) && rig.sees_mine(0, 2, 1));
        for scene in [public(&rig), keenest(&rig)] {
            let shown = [at(0, 0), at(2, 1)].map(|square| scene.known_map.has_mine(square));
            assert_eq!(shown, [!hidden_mines; 2]);
        }
    }
}

#[test]
fn forest_hides_even_this_stations_own_tank_and_builder() {
    let mut rig = Rig::on(Terrain::Forest, "0");
    rig.order(0, Tool::Harvest, 3, 0);
    rig.until(|rig| !rig.scene(0).builders.is_empty());
    let counts = |scene: Scene| (scene.tanks.len(), scene.builders.len());
    let as_friend =
        rig.session(0).overview(ViewOptions { side: Some(seat(0)), ..ViewOptions::default() });
    assert_eq!([public(&rig), as_friend, keenest(&rig)].map(counts), [(0, 0), (0, 0), (1, 1)]);
    assert!(public(&rig).players[0].alive && public(&rig).me.is_none());
}

#[test]
fn only_what_was_said_to_everyone_is_in_the_news() {
    let mut rig = Rig::new("0=1");
    let send_mine_secret = Audience::Chosen([seat(1)].into_iter().collect());
    for (audience, text) in
        [(send_mine_secret, "psst"), (Audience::Nearby, "hush"), (Audience::Everyone, "hello")]
    {
        rig.command(0, Command::Say(audience, Message::new(text)));
    }
    rig.command(0, Command::RequestAlliance(Some(seat(1))));
    rig.settle();
    let (told, shown) = (rig.scene(1).news, keenest(&rig).news);
    assert_eq!(messages(&told), ["psst", "hush", "hello"]);
    assert_eq!(messages(&shown), ["hello"]);
    let request = Headline::AllianceAsked { by: name("Tank"), of: name("Tank 2") };
    assert!(headlines(&told).contains(&request) && !headlines(&shown).contains(&request));
    assert!(keenest(&rig).players.iter().all(|player| player.asks.is_none()));
}

#[test]
fn a_shot_is_heard_by_how_far_off_the_ear_is() {
    let mut rig = Rig::new("0");
    rig.press(0, "fire", 2);
    let heard = [None, Some(1), Some(25), Some(90)].map(|east| {
        let lens =
            ViewOptions { ear: east.map(|east| at(east, 0).centre()), ..ViewOptions::default() };
        let sounds = rig.session(0).overview(lens).sounds;
        sounds.iter().find(|sound| sound.kind == SoundKind::Gun).map(|sound| sound.earshot)
    });
    assert_eq!(heard, [None, Some(Loudness::Near), Some(Loudness::Far), None]);
}

#[test]
fn a_tank_out_of_this_stations_sight_is_shown_where_it_is() {
    let mut rig = Rig::ring(LAPS[0], &format!("0{}1", "=".repeat(20)));
    rig.press(1, "accelerate", 40);
    let scene = public(&rig);
    assert_eq!((rig.scene(0).tanks.len(), scene.tanks.len()), (1, 2));
    assert!(scene.tanks[1].position.distance(rig.tank(1).position).0 < 64.0);
    assert!(scene.tanks.iter().all(|tank| tank.allegiance == Allegiance::Enemy));
    assert!(scene.tanks[1].fitness.is_some() && rig.scene(0).tanks[0].fitness.is_none());
}
