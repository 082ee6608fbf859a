use bolo_core::ids::{PillboxId, SeatId};
use bolo_core::input::Audience;
use bolo_core::scene::{Allegiance, OwnTank, Pillbox};
use bolo_core::text::Message;
use macroquad::input::KeyCode::*;

use super::*;

fn tap(controls: &mut Controls, scene: &Scene, keys: &[KeyCode]) -> Vec<Request> {
    for &key in keys {
        controls.press(key, scene);
        controls.release(key);
    }
    controls.take_requests()
}

fn said(audience: Audience, text: &str) -> [Request; 1] {
    [Request::Game(Command::Say(audience, Message::new(text)))]
}

#[test]
fn a_tap_shorter_than_a_frame_counts_for_one() {
    let (mut controls, scene) = (Controls::default(), Scene::default());
    tap(&mut controls, &scene, &[Tab]);
    assert!(controls.input().drop_mine);
    controls.end_frame(&scene);
    assert_eq!(controls.input(), Input::default());
}

#[test]
fn typing_never_drives_the_tank() {
    let (mut controls, scene) = (Controls::default(), Scene::default());
    controls.press(A, &scene);
    controls.end_frame(&scene);
    tap(&mut controls, &scene, &[Enter, W, Space, Key3, Tab]);
    assert_eq!((controls.input(), controls.tool), (Input::default(), Tool::Harvest));
    "Zoë\r Привет!".chars().for_each(|letter| controls.write(letter));
    assert_eq!(
        tap(&mut controls, &scene, &[Backspace, Enter]),
        said(Audience::Allies, "Zoë Привет")
    );
}

#[test]
fn a_message_for_chosen_players_waits_until_there_are_some() {
    let (mut controls, scene, seat) = (Controls::default(), Scene::default(), SeatId::default());
    tap(&mut controls, &scene, &[Enter, Tab, Tab, Tab]);
    controls.write('x');
    assert_eq!(tap(&mut controls, &scene, &[Enter]), []);
    assert_eq!(controls.panel, Some(Panel::Players));
    controls.act(Action::ToggleRecipient(seat), &scene);
    let chosen = Audience::Chosen(SeatSet::default().with(seat));
    assert_eq!(tap(&mut controls, &scene, &[Enter]), said(chosen, "x"));
}

#[test]
fn auto_slowdown_brakes_unless_the_tank_is_urged_on() {
    let (mut controls, scene) = (Controls::default(), Scene::default());
    assert!(!controls.input().brake);
    tap(&mut controls, &scene, &[F5]);
    assert!(controls.input().brake);
    controls.press(W, &scene);
    assert!(controls.input().accelerate && !controls.input().brake);
}

#[test]
fn the_gunsight_hides_past_its_range_only_if_asked_to() {
    let (mut controls, mut scene) = (Controls::default(), Scene::default());
    scene.me.insert(OwnTank::default()).gunsight = tank::GUNSIGHT_MAX;
    let hidden = [E, F6, E, Q].map(|key| {
        tap(&mut controls, &scene, &[key]);
        controls.is_sight_hidden
    });
    assert_eq!(hidden, [false, false, true, false]);
}

#[test]
fn pillbox_view_visits_only_live_friends() {
    use Allegiance::{Ally, Enemy, Own};
    let mut scene = Scene::default();
    let row = [(Own, 15, 50), (Enemy, 15, 52), (Own, 0, 54), (Ally, 1, 70), (Own, 15, 60)];
    for (id, (allegiance, armour, x)) in PillboxId::all().zip(row) {
        let mut pillbox = Pillbox::default();
        (pillbox.id, pillbox.allegiance, pillbox.armour) = (id, allegiance, armour);
        pillbox.square = Some(Square::new(x, 50));
        scene.pillboxes.push(pillbox);
    }
    let mut me = OwnTank::default();
    let visited = [V, V, V, V, L, L, L, I, J, C].map(|key| {
        scene.me = Some(me.clone());
        if let [Request::Game(Command::View(to)), ..] =
            tap(&mut Controls::default(), &scene, &[key])[..]
        {
            me.viewing = to;
        }
        me.viewing.map(PillboxId::index)
    });
    assert_eq!(visited[..9], [0, 3, 4, 0, 4, 3, 3, 3, 4].map(Some));
    assert_eq!(visited[9], None);
}

#[test]
fn an_ignored_request_shows_again_only_if_it_is_made_again() {
    let (mut controls, mut scene, seat) =
        (Controls::default(), Scene::default(), SeatId::default());
    scene.players.push(Player::default());
    controls.act(Action::IgnoreRequest(seat), &scene);
    let shown = [Some(seat), None, Some(seat)].map(|asks| {
        scene.players[0].asks = asks;
        controls.end_frame(&scene);
        controls.suitor(&scene).is_some()
    });
    assert_eq!(shown, [false, false, true]);
}
