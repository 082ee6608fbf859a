//! A person and a bot in one real game.

use bolo_core::bot::Skill;
use bolo_core::ids::SeatId;
use bolo_core::input::{Audience, Command, PingKind};
use bolo_core::news::NewsKind;
use bolo_core::scene::Scene;
use bolo_core::session::{LocalPlayerId, Session};
use bolo_core::text::Name;
use bolo_core::units::{Square, Wu};
use bolo_core::world::Options;

use super::order::{Order, Request};
use super::say;
use crate::new_pilot;
use crate::tests::map_from_picture;

const BRAVO: Square = Square { x: 140, y: 103 };

/// Ann never moves from her start. The bot is Rex, and the others are people who stand idle too.
struct Game {
    session: Session,
    ann: LocalPlayerId,
    rex: LocalPlayerId,
}

impl Game {
    fn new(others: usize) -> Self {
        let mut rows = ["    ........................................"; 7];
        rows[0] = ">   ........................................";
        rows[3] = ">   ....B...............................B...";
        let mut session =
            Session::found(&map_from_picture(&rows), Options::default(), 1, new_pilot);
        let ann = session.add_player(Name::new("Ann"));
        let rex = session.add_pilot(Name::new("Rex"), new_pilot(Skill::Normal, 1));
        for number in 0..others {
            session.add_player(Name::new(&format!("Idle {number}")));
        }
        let mut game = Self { session, ann, rex };
        game.play_until(2, |_| false);
        game.command(Command::RequestAlliance(game.rex().me.map(|me| me.seat)));
        game.play_until(2, |_| false);
        game
    }

    fn rex(&self) -> Scene {
        self.session.scene(self.rex)
    }

    fn command(&mut self, command: Command) {
        self.session.command(self.ann, command);
    }

    fn play_until(&mut self, seconds: u32, is_done: impl Fn(&Self) -> bool) -> bool {
        (0..seconds * 50).any(|_| {
            self.session.tick_alone();
            is_done(self)
        })
    }

    fn is_rex_near(&self, place: Square) -> bool {
        self.rex().me.unwrap().position.distance(place.centre()) < Wu::squares(4.0)
    }

    /// What Ann has had from Rex.
    fn heard(&self) -> Vec<String> {
        let news = self.session.scene(self.ann).news;
        let words = news.iter().filter_map(|news| match &news.kind {
            NewsKind::Message { from, text, .. } if from.as_str() == "Rex" => Some(text.as_str()),
            _ => None,
        });
        words.map(String::from).collect()
    }

    fn allies(&self) -> usize {
        self.rex().players.iter().filter(|player| player.allegiance.is_friendly()).count() - 1
    }
}

#[test]
fn it_allies_only_if_an_enemy_is_left_and_says_so_once() {
    let (duel, melee) = (Game::new(0), Game::new(1));
    assert_eq!((duel.allies(), melee.allies()), (0, 1));
    assert_eq!(duel.heard(), ["No. There would be nobody left to fight"]);
    assert_eq!(melee.heard()[0], "Yes. Ping where you want me");
}

#[test]
fn it_stays_where_a_ping_sends_it_until_it_is_told_to_carry_on() {
    let (mut game, post) = (Game::new(1), Square::new(124, 101));
    let owns_all = |it: &Game| it.rex().bases.iter().all(|base| base.allegiance.is_friendly());
    game.command(Command::Ping(PingKind::Defend, post));
    assert!(game.play_until(30, |it| it.is_rex_near(post)));
    assert!(!game.play_until(60, |it| !it.is_rex_near(post) || owns_all(it)));
    game.command(say(Audience::Allies, "Carry on"));
    assert!(game.play_until(60, owns_all));
    assert!(game.heard().windows(2).any(|pair| pair == ["Defending there", "Carrying on"]));
}

#[test]
fn it_attacks_the_base_that_a_message_names_and_then_comes_back_to_follow() {
    let mut game = Game::new(1);
    game.command(say(Audience::Allies, "rex, ATTACK bravo!"));
    assert!(game.play_until(40, |it| it.rex().bases[1].allegiance.is_friendly()));
    assert!(game.heard().contains(&"Attacking Bravo".to_owned()));
    game.command(say(Audience::Allies, "follow me"));
    let ann = game.session.scene(game.ann).me.unwrap().position.square();
    assert!(
        game.play_until(60, |it| it.rex().me.unwrap().position.square().axis_distance(ann) < 7)
    );
}

#[test]
fn it_tells_an_allied_person_what_it_does_but_seldom() {
    let mut game = Game::new(1);
    game.play_until(40, |_| false);
    assert_eq!(game.heard().iter().filter(|it| it.starts_with("I'll take")).count(), 1);
}

#[test]
fn talk_is_not_taken_for_an_order() {
    let scene = Game::new(1).rex();
    let read = |text| Request::said(&scene, SeatId::default(), text);
    assert_eq!(read("defend Bravo"), Some(Request::Obey(Order::Defend(BRAVO))));
    let talk = [
        "don't attack",
        "attack?",
        "Bravo is under attack",
        "I think they will come from the east",
        "welcome",
    ];
    assert_eq!(talk.map(read), [None; 5]);
}
