//! Chooses the notices and the banner to show.

use std::time::Duration;

use bolo_core::event::{CableFault, LinkKind};
use bolo_core::news::{Headline, News, NewsKind};
use bolo_core::peer::RingStatus;
use bolo_core::scene::{Phase, Scene, SoundKind};
use bolo_core::units::Ticks;
use bolo_text::InWords;

use super::{PlayerHudState, opacity_after, seconds};
use crate::controls::{Action, pillbox_view};
use crate::hud::theme::{self, HudColour};
use crate::hud::widgets::notice::Notice;
use crate::hud::widgets::{Banner, Widget};

const FEEDBACK_DURATION: Ticks = Ticks::seconds(2.5);
const WARNING_DURATION: Ticks = Ticks::seconds(8.0);

/// The ticker's news, newest first. Only the last refusal is kept, so that refusals cannot push
/// messages out.
pub fn ticker(scene: &Scene) -> impl Iterator<Item = &News> {
    let mut has_refusal = false;
    let newest_first = scene.news.iter().rev().filter(|it| !it.is_death());
    newest_first.filter(move |news| {
        !matches!(news.kind, NewsKind::Refusal(_)) || !std::mem::replace(&mut has_refusal, true)
    })
}

/// The notices that stay at the top for as long as their condition holds.
pub fn persistent(state: &PlayerHudState) -> Vec<Notice> {
    let PlayerHudState { scene, controls, .. } = *state;
    let holding = scene.holding.map(|(side, left)| {
        let (who, outcome) =
            if side.is_friendly() { ("Your side", "Victory") } else { ("The enemy", "Defeat") };
        let text = format!("{who} holds every base. {outcome} in {} s", seconds(left));
        Notice::new(text, theme::of_side(side))
    });
    let request = controls.alliance_request(scene).map(|player| {
        Notice::new(format!("{} asks to be your ally", player.name), theme::GOLD)
            .with("Accept", Action::AcceptAlliance(player.seat))
            .with("Ignore", Action::IgnoreRequest(player.seat))
    });
    let view = pillbox_view::current(scene).map(|(pillbox, _)| {
        let keyed = |label: &str, action: Action| match crate::touch::is_in_use() {
            true => label.to_owned(),
            false => format!("{label} ({})", controls.key_cap(action)),
        };
        Notice::new(format!("View from pillbox {}", pillbox.index() + 1), theme::ARMOUR)
            .with(keyed("Next", Action::NextPillbox), Action::NextPillbox)
            .with(keyed("Tank", Action::TankView), Action::TankView)
    });
    let is_on = !matches!(scene.phase, Phase::Over { .. });
    [cut_off(state.ring), warning(scene), request, holding, view]
        .into_iter()
        .flatten()
        .filter(|_| is_on)
        .collect()
}

/// Says that this station is playing on alone, or has just rejoined and lost that play.
pub fn cut_off(ring: &RingStatus) -> Option<Notice> {
    // The ring panel goes on saying so. After this long the others have probably just gone.
    const CUT_OFF_SHOWN: Duration = Duration::from_secs(60);
    if ring.cut_off_for.is_some_and(|time| time < CUT_OFF_SHOWN) {
        return Some(Notice::new("Lost contact with the others. The game goes on", theme::ENEMY));
    }
    let text = match ring.just_lost?.as_secs() {
        0 => "Back with the others, in their game".to_owned(),
        lost => format!("Back with the others. {lost} s here were undone"),
    };
    Some(Notice::new(text, theme::GOLD))
}

/// Says that a player has just been warned or removed for cheating.
pub fn warning(scene: &Scene) -> Option<Notice> {
    let news = scene.news.iter().rfind(|news| matches!(news.kind, NewsKind::Warning { .. }))?;
    (scene.now.since(news.at) < WARNING_DURATION)
        .then(|| Notice::new(news.in_words(), theme::ENEMY))
}

/// What the mode has just said, and its opacity. It is too easily missed in the ticker.
pub fn mode_message(scene: &Scene) -> Option<(Notice, f32)> {
    let is_said = |news: &&News| {
        matches!(
            news.kind,
            NewsKind::Newswire(Headline::ModeSaid(_)) | NewsKind::Personal(Headline::ModeSaid(_))
        )
    };
    let news = scene.news.iter().rfind(is_said)?;
    let text = news.in_words();
    let time_to_read = FEEDBACK_DURATION + Ticks::seconds(0.06) * text.chars().count() as f64;
    Some((Notice::new(text, theme::GOLD), opacity_after(scene, news.at, time_to_read)))
}

/// The brief response to the last key or click, and its opacity.
pub fn feedback(state: &PlayerHudState) -> Option<(Notice, f32)> {
    let PlayerHudState { scene, controls, .. } = *state;
    let refusal = scene.news.iter().rfind(|news| matches!(news.kind, NewsKind::Refusal(_)));
    let refusal = refusal.map(|news| (news.at, news.in_words(), theme::ENEMY));
    let notice = controls.notice.map(|(at, text)| (at, text.to_owned(), theme::GOLD));
    let (at, text, colour) = refusal.into_iter().chain(notice).max_by_key(|&(at, ..)| at)?;
    Some((Notice::new(text, colour), opacity_after(scene, at, FEEDBACK_DURATION)))
}

/// The most urgent banner, if any.
pub fn banner(state: &PlayerHudState) -> Option<Banner> {
    let scene = state.scene;
    // These have screens of their own.
    if matches!(scene.phase, Phase::Over { .. } | Phase::Lobby) {
        return None;
    }
    ring_banner(state.ring).or_else(|| before_start(scene, &scene.phase)).or_else(|| {
        let wait = seconds(scene.me.as_ref()?.respawn_in?).max(1);
        let title = cause_of_death(scene).unwrap_or_else(|| "Tank lost".to_owned());
        Some(Banner::new(title, format!("A new tank arrives in {wait} s"), theme::ENEMY))
    })
}

/// None until the ring has told of this death.
fn cause_of_death(scene: &Scene) -> Option<String> {
    let me = scene.player(scene.me.as_ref()?.seat).filter(|me| !me.alive)?;
    let news = scene.news.iter().rfind(|it| it.is_death() && it.outcome.loser == Some(me.seat))?;
    Some(match &news.kind {
        NewsKind::Newswire(Headline::TankLost { by: Some(by), .. }) => format!("Destroyed by {by}"),
        NewsKind::Newswire(Headline::ShotByPillbox(_)) => "Destroyed by a pillbox".to_owned(),
        NewsKind::Newswire(Headline::HitMine(_)) => "Destroyed by a mine".to_owned(),
        NewsKind::Newswire(Headline::Sank(_)) => "You sank in deep sea".to_owned(),
        _ => return None,
    })
}

/// The time left. A mode with no limit gets the time played, since a mission has a par to beat.
pub(super) fn clock(scene: &Scene) -> Option<Widget> {
    let Phase::Playing { left } = scene.phase else { return None };
    let played = scene
        .mode
        .as_ref()
        .map(|_| Widget::ElapsedClock { seconds: scene.played.as_secs() as u32 });
    left.map(|left| Widget::Countdown { seconds_left: seconds(left) }).or(played)
}

/// The most urgent thing to say under the viewer's tank.
pub fn tank_condition(scene: &Scene) -> Option<(&'static str, HudColour)> {
    let me = scene.me.as_ref().filter(|me| me.respawn_in.is_none())?;
    let is_soaking = scene.sounds.iter().any(|it| it.kind == SoundKind::Bubbles);
    let conditions = [
        (is_soaking, "Water is ruining your shells and mines", theme::ENEMY),
        (me.stocks.shells == 0, "No shells: refill at your base", theme::GOLD),
        (me.is_hidden, "Hidden", theme::WOOD),
    ];
    conditions.into_iter().find_map(|(holds, text, colour)| holds.then_some((text, colour)))
}

/// The banner for a ring that is paused or reconnecting.
pub fn ring_banner(ring: &RingStatus) -> Option<Banner> {
    if let Some(fault) = &ring.cable_fault {
        let reason = fault.in_words();
        let (first, rest) = reason.split_at_checked(1).unwrap_or(("", &reason));
        let title =
            if *fault == CableFault::AwaitingPlayers { "Waiting for players" } else { "Paused" };
        return Some(Banner::new(title, first.to_uppercase() + rest, theme::GOLD));
    }
    let detail = match ring.link {
        LinkKind::Ring => "Waiting for the other players",
        LinkKind::Remote if cfg!(target_arch = "wasm32") => {
            "If the player who sent your link has left, ask for a new one"
        }
        LinkKind::Remote => "The connection to the game is lost. Trying again",
    };
    let mending = || Banner::new("Reconnecting", detail, theme::GOLD);
    ring.reconnecting.then(mending)
}

/// The banner for a game that is being joined or is counting down.
pub fn before_start(scene: &Scene, phase: &Phase) -> Option<Banner> {
    let (title, detail) = match phase {
        Phase::Joining => ("Joining".to_owned(), "The map is on its way"),
        Phase::Waiting { left } => (
            format!("Starting in {}", seconds(*left)),
            scene.mode.as_ref().map_or("Take the bases to win", |mode| mode.about.as_str()),
        ),
        _ => return None,
    };
    Some(Banner::new(title, detail, theme::ARMOUR))
}
