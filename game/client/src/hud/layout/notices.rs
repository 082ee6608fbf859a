//! What the player must be told, in words.

use std::time::Duration;

use bolo_core::scene::{News, NewsKind, Phase, Scene};
use bolo_core::units::Ticks;
use bolo_runtime::RingStatus;

use super::{Situation, fading, seconds};
use crate::controls::{Action, lookout};
use crate::hud::card::Banner;
use crate::hud::strip::Strip;
use crate::hud::theme;

const PASSING_LASTS: Ticks = Ticks::seconds(2.5);
const WARNING_LASTS: Ticks = Ticks::seconds(8.0);

/// Newest first. Of the refusals there is only the last, so that they cannot push messages out.
pub fn ticker(scene: &Scene) -> impl Iterator<Item = &News> {
    let mut has_refusal = false;
    let newest_first = scene.news.iter().rev();
    newest_first.filter(move |news| {
        news.kind != NewsKind::Refusal || !std::mem::replace(&mut has_refusal, true)
    })
}

/// What stays along the top for as long as it is so.
pub fn standing(situation: &Situation) -> Vec<Strip> {
    let Situation { scene, controls, .. } = *situation;
    let holding = scene.holding.map(|(side, left)| {
        let (who, outcome) =
            if side.is_friendly() { ("Your side", "Victory") } else { ("The enemy", "Defeat") };
        let text = format!("{who} holds every base. {outcome} in {} s", seconds(left));
        Strip::new(text, theme::of_side(side))
    });
    let request = controls.suitor(scene).map(|player| {
        Strip::new(format!("{} asks to be your ally", player.name), theme::GOLD)
            .with("Accept", Action::AcceptAlliance(player.seat))
            .with("Ignore", Action::IgnoreRequest(player.seat))
    });
    let view = lookout::current(scene).map(|(pillbox, _)| {
        let keyed = |label, action: Action| format!("{label} ({})", controls.key_cap(action));
        Strip::new(format!("View from pillbox {}", pillbox.index() + 1), theme::ARMOUR)
            .with(keyed("Next", Action::NextPillbox), Action::NextPillbox)
            .with(keyed("Tank", Action::TankView), Action::TankView)
    });
    let is_on = !matches!(scene.phase, Phase::Over { .. });
    [contact(situation.ring), warning(scene), request, holding, view]
        .into_iter()
        .flatten()
        .filter(|_| is_on)
        .collect()
}

/// That this station is playing on alone, or has just given up the game that it played alone.
pub fn contact(ring: &RingStatus) -> Option<Strip> {
    // The ring panel goes on saying so. After this long the others have probably just gone.
    const CUT_OFF_SHOWN: Duration = Duration::from_secs(60);
    if ring.cut_off_for.is_some_and(|time| time < CUT_OFF_SHOWN) {
        return Some(Strip::new("Cut off from the others: playing on alone", theme::FOE));
    }
    let lost = ring.just_lost?.as_secs();
    (lost > 0).then(|| {
        Strip::new(format!("Back with the others. {lost} s here were undone"), theme::GOLD)
    })
}

/// That somebody has just been warned or removed for cheating.
pub fn warning(scene: &Scene) -> Option<Strip> {
    let news = scene.news.iter().rfind(|news| news.kind == NewsKind::Warning)?;
    (scene.now.since(news.at) < WARNING_LASTS).then(|| Strip::new(&*news.text, theme::FOE))
}

/// The answer to the last key or click, close to the tank where the eye is, and its opacity.
pub fn passing(situation: &Situation) -> Option<(Strip, f32)> {
    let Situation { scene, controls, .. } = *situation;
    let refusal = scene.news.iter().rfind(|news| news.kind == NewsKind::Refusal);
    let refusal = refusal.map(|news| (news.at, &*news.text, theme::FOE));
    let notice = controls.notice.map(|(at, text)| (at, text, theme::GOLD));
    let (at, text, colour) = refusal.into_iter().chain(notice).max_by_key(|&(at, ..)| at)?;
    Some((Strip::new(text, colour), fading(scene, at, PASSING_LASTS)))
}

/// The one thing that the player most needs to be told, if any.
pub fn banner(situation: &Situation) -> Option<Banner> {
    let scene = situation.scene;
    // These have screens of their own.
    if matches!(scene.phase, Phase::Over { .. } | Phase::Lobby) {
        return None;
    }
    trouble(situation.ring).or_else(|| opening(&scene.phase)).or_else(|| {
        let wait = seconds(scene.me.as_ref()?.respawn_in?).max(1);
        Some(Banner::new("Tank lost", format!("A new one arrives in {wait} s"), theme::FOE))
    })
}

pub fn trouble(ring: &RingStatus) -> Option<Banner> {
    if let Some(reason) = &ring.paused {
        let (first, rest) = reason.split_at_checked(1).unwrap_or(("", reason));
        let title = if ring.awaits_players { "Waiting for players" } else { "Paused" };
        return Some(Banner::new(title, first.to_uppercase() + rest, theme::GOLD));
    }
    let mending = || Banner::new("Reconnecting", "Waiting for the other players", theme::GOLD);
    ring.reconnecting.then(mending)
}

pub fn opening(phase: &Phase) -> Option<Banner> {
    let (title, detail) = match phase {
        Phase::Joining => ("Joining".to_owned(), "The map is on its way"),
        Phase::Waiting { left } => {
            (format!("Starting in {}", seconds(*left)), "Others may still join")
        }
        _ => return None,
    };
    Some(Banner::new(title, detail, theme::ARMOUR))
}
