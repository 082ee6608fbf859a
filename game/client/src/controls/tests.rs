use bolo_core::allegiance::Allegiance;
use bolo_core::ids::{PillboxId, SeatId};
use bolo_core::input::Audience;
use bolo_core::scene::{OwnTank, Pillbox};
use bolo_core::text::Message;
use bolo_store::settings::{Control, Preset, Settings};
use gilrs::{Axis, Button};
use macroquad::input::KeyCode::*;

use super::*;
use crate::events::gamepads::HeldButtons;
use crate::events::{InputEvent, mouse_trigger};
use crate::keyboard::key_trigger;

fn tap(controls: &mut Controls, scene: &Scene, keys: &[KeyCode]) -> Vec<ControlRequest> {
    for &key in keys {
        controls.on_key_down(key, scene);
        controls.on_key_up(key);
    }
    controls.take_requests()
}

fn said(audience: Audience, text: &str) -> [ControlRequest; 1] {
    [ControlRequest::Game(Command::Say(audience, Message::new(text)))]
}

fn with_an_ally() -> Scene {
    let mut scene = Scene::default();
    scene.players.push(Player::default());
    scene.players[0].allegiance = Allegiance::Ally;
    scene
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
    let (mut controls, scene) = (Controls::default(), with_an_ally());
    controls.on_key_down(A, &scene);
    controls.end_frame(&scene);
    tap(&mut controls, &scene, &[Enter, W, Space, Key3, Tab]);
    assert_eq!((controls.input(), controls.tool), (Input::default(), Tool::Harvest));
    "Zoë\r Привет!".chars().for_each(|letter| controls.on_char(letter));
    assert_eq!(
        tap(&mut controls, &scene, &[Backspace, Enter]),
        said(Audience::Allies, "Zoë Привет")
    );
}

#[test]
fn chat_goes_back_to_everyone_once_there_are_no_allies() {
    let (mut controls, allied, alone) = (Controls::default(), with_an_ally(), Scene::default());
    tap(&mut controls, &allied, &[Enter, Tab, Escape]);
    controls.end_frame(&allied);
    assert_eq!(controls.recipients, Recipients::Allies);
    controls.end_frame(&alone);
    assert_eq!(controls.recipients, Recipients::Everyone);
    tap(&mut controls, &alone, &[Enter, Tab]);
    assert_eq!(controls.recipients, Recipients::Nearby);
}

#[test]
fn a_message_begun_for_allies_who_have_gone_is_kept_and_not_sent() {
    let (mut controls, alone) = (Controls::default(), Scene::default());
    tap(&mut controls, &with_an_ally(), &[Enter, Tab]);
    controls.on_char('x');
    controls.end_frame(&alone);
    assert_eq!(tap(&mut controls, &alone, &[Enter]), []);
    assert!(controls.notice.is_some());
    assert_eq!(tap(&mut controls, &alone, &[Tab, Enter]), said(Audience::Nearby, "x"));
}

#[test]
fn a_message_for_chosen_players_waits_until_there_are_some() {
    let (mut controls, scene, seat) = (Controls::default(), Scene::default(), SeatId::default());
    tap(&mut controls, &scene, &[Enter, Tab, Tab]);
    controls.on_char('x');
    assert_eq!(tap(&mut controls, &scene, &[Enter]), []);
    assert_eq!(controls.panel, Some(Panel::Alliances));
    controls.on_action(Action::ToggleRecipient(seat), &scene);
    let chosen = Audience::Chosen(SeatSet::default().with(seat));
    assert_eq!(tap(&mut controls, &scene, &[Enter]), said(chosen, "x"));
}

#[test]
fn auto_slowdown_brakes_unless_the_tank_is_urged_on() {
    let (mut controls, scene) = (Controls::default(), Scene::default());
    assert!(!controls.input().brake);
    tap(&mut controls, &scene, &[F5]);
    assert!(controls.input().brake);
    controls.on_key_down(W, &scene);
    assert!(controls.input().accelerate && !controls.input().brake);
}

#[test]
fn the_gunsight_hides_past_its_range_only_if_asked_to() {
    let (mut controls, mut scene) = (Controls::default(), Scene::default());
    scene.me.insert(OwnTank::default()).gunsight = Scene::default().rules.tank.range;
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
        if let [ControlRequest::Game(Command::View(to)), ..] =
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
    controls.on_action(Action::IgnoreRequest(seat), &scene);
    let shown = [Some(seat), None, Some(seat)].map(|asks| {
        scene.players[0].asks = asks;
        controls.end_frame(&scene);
        controls.alliance_request(&scene).is_some()
    });
    assert_eq!(shown, [false, false, true]);
}

#[test]
fn the_classic_keys_drive_once_they_are_chosen() {
    let (mut controls, scene) = (Controls::default(), Scene::default());
    let mut settings = Settings::default();
    settings.bindings.use_preset(Preset::Classic);
    controls.sync_settings(&mut settings);
    tap(&mut controls, &scene, &[Q, P, Semicolon]);
    let input = controls.input();
    assert!(input.accelerate && input.right && input.sight_in);
    assert_eq!(controls.key_cap(Action::NextPillbox), "'");
    assert_eq!(controls.key_cap(Action::PreviousTool), "");
}

#[test]
fn keys_whose_names_differ_in_the_window_can_be_bound() {
    let keys = [Key0, Kp7, KpAdd, KpEnter, LeftControl, PageUp, GraveAccent, Minus, World1];
    let names = keys.map(|key| key_trigger(key).unwrap().name()).join(", ");
    assert_eq!(names, "0, Num 7, Num Plus, Num Enter, Left Ctrl, Page Up, `, -, World 1");
}

#[test]
fn a_mouse_button_fires_until_the_focus_is_lost() {
    let (mut controls, scene) = (Controls::default(), Scene::default());
    let mut settings = Settings::default();
    let right = mouse_trigger(macroquad::input::MouseButton::Right).unwrap();
    settings.bindings.bind(Control::Fire, right);
    controls.sync_settings(&mut settings);
    let firing = [InputEvent::Down(right), InputEvent::FocusLost].map(|event| {
        controls.on_event(event, &scene);
        controls.end_frame(&scene);
        controls.input().fire
    });
    assert_eq!(firing, [true, false]);
}

#[test]
fn a_key_and_the_settings_screen_both_switch_preferences() {
    let (mut controls, mut settings) = (Controls::default(), Settings::default());
    controls.sync_settings(&mut settings);
    tap(&mut controls, &Scene::default(), &[N]);
    settings.auto_slowdown = true;
    controls.sync_settings(&mut settings);
    assert!(!settings.show_minimap && settings.show_names && controls.input().brake);
}

fn use_pad(controls: &mut Controls, scene: &Scene, pad: &mut HeldButtons) -> Input {
    pad.events.drain(..).for_each(|event| controls.on_event(event, scene));
    controls.end_frame(scene);
    controls.input()
}

#[test]
fn a_stick_has_a_dead_zone_and_does_not_chatter() {
    let (mut controls, scene, mut pad) =
        (Controls::default(), Scene::default(), HeldButtons::default());
    let turns = [0.2, 0.4, 0.5, 0.4, 0.2, -1.0, 1.0].map(|tilt| {
        pad.axis(0, Axis::LeftStickX, tilt);
        let input = use_pad(&mut controls, &scene, &mut pad);
        i8::from(input.right) - i8::from(input.left)
    });
    assert_eq!(turns, [0, 0, 1, 1, 0, -1, 1]);
}

#[test]
fn an_unplugged_pad_lets_go_of_what_no_other_holds() {
    let (mut controls, scene, mut pad) =
        (Controls::default(), Scene::default(), HeldButtons::default());
    pad.axis(0, Axis::LeftStickY, 1.0);
    (0..2).for_each(|id| pad.button(id, Button::RightTrigger2, 0.9));
    assert!(use_pad(&mut controls, &scene, &mut pad).accelerate);
    pad.unplug(0);
    let input = use_pad(&mut controls, &scene, &mut pad);
    assert!(input.fire && !input.accelerate);
}

#[test]
fn a_pad_alone_chooses_a_tool_and_sends_the_builder() {
    let (mut controls, mut pad) = (Controls::default(), HeldButtons::default());
    let mut scene = Scene::default();
    let me = scene.me.insert(OwnTank::default());
    (me.position, me.gunsight) = (Square::new(50, 50).centre(), bolo_core::units::Wu::squares(3.0));
    pad.button(0, Button::LeftTrigger, 1.0);
    pad.button(0, Button::South, 1.0);
    use_pad(&mut controls, &scene, &mut pad);
    let ahead = Square::new(50, 47);
    assert_eq!(controls.take_requests(), [ControlRequest::Game(Command::Build(Tool::Mine, ahead))]);
    assert_eq!(controls.pad_aim(&scene), Some(ahead));
    assert_eq!(controls.key_cap(Action::Fire), "RT");
}

#[test]
fn on_a_touch_screen_sending_a_message_closes_the_chat_panel() {
    for (is_touch, panel) in [(true, None), (false, Some(Panel::Messages))] {
        touch_mode::set_in_use(is_touch);
        let (mut controls, scene) = (Controls::default(), Scene::default());
        controls.on_action(Action::TogglePanel(Panel::Messages), &scene);
        controls.on_action(Action::Chat, &scene);
        controls.on_char('a');
        controls.on_action(Action::SendEntry, &scene);
        assert_eq!(controls.panel, panel);
    }
}

#[test]
fn the_ping_key_opens_a_menu_that_the_tools_keys_or_a_second_press_send_from() {
    use bolo_core::scene::Base;

    let (mut controls, mut scene) = (Controls::default(), with_an_ally());
    let (base, elsewhere) = (Square::new(50, 50), Square::new(80, 80));
    scene.bases.push(Base { square: base, allegiance: Allegiance::Enemy, ..Base::default() });
    let pinged = |kind, square| [ControlRequest::Game(Command::Ping(kind, square))];
    controls.pointed = base.offset(1, 1);
    assert_eq!(tap(&mut controls, &scene, &[G, G]), pinged(PingKind::Attack, base));
    controls.pointed = Some(elsewhere);
    assert_eq!(tap(&mut controls, &scene, &[G, Key5]), pinged(PingKind::OnMyWay, elsewhere));
    assert_eq!(tap(&mut controls, &scene, &[G, R, R, B]), pinged(PingKind::Defend, elsewhere));
    assert_eq!((tap(&mut controls, &scene, &[G, Escape]), controls.tool), (vec![], Tool::Harvest));
    assert!(tap(&mut controls, &Scene::default(), &[G, G]).is_empty() && controls.notice.is_some());
}
