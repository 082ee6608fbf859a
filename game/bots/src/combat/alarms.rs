//! Where the side is being attacked, as far as the news and its pillboxes' gauges tell.

use bolo_core::ids::PillboxId;
use bolo_core::news::{Headline, NewsKind};
use bolo_core::units::{GameTime, Square, Ticks};

use crate::view::BotView;

/// A place counts as under attack for this long after the last sign of it.
const DURATION: Ticks = Ticks::seconds(20.0);

#[derive(Default)]
pub(super) struct Alarms {
    raised: Vec<(Square, GameTime)>,
    /// The armour of each of the side's pillboxes that stands.
    armour: [Option<u8>; PillboxId::COUNT],
}

impl Alarms {
    pub fn observe(&mut self, view: &BotView) {
        let (scene, now) = (view.scene, view.now());
        self.raised.retain(|&(_, at)| now.since(at) < DURATION);
        for pillbox in &scene.pillboxes {
            let place = pillbox.square.filter(|_| pillbox.allegiance.is_friendly());
            let armour = place.map(|_| pillbox.armour);
            let before = std::mem::replace(&mut self.armour[pillbox.id.index()], armour);
            if let Some(square) = place.filter(|_| armour < before) {
                self.raise(square, now);
            }
        }
        for news in scene.news.iter().rev().take_while(|news| now.since(news.at) < DURATION) {
            if let NewsKind::Personal(Headline::BaseShelled(id)) = news.kind
                && let Some(base) = view.base(id).filter(|it| it.allegiance.is_friendly())
            {
                self.raise(base.square, news.at);
            }
        }
    }

    pub fn places(&self) -> impl Iterator<Item = Square> {
        self.raised.iter().map(|&(square, _)| square)
    }

    fn raise(&mut self, square: Square, at: GameTime) {
        match self.raised.iter_mut().find(|(known, _)| *known == square) {
            Some((_, last)) if *last < at => *last = at,
            Some(_) => {}
            None => self.raised.push((square, at)),
        }
    }
}
