//! Measures text, and makes it fit.

use super::board::Easel;
use super::theme::Style;
use crate::fonts::{Fonts, Glyph};

impl Easel {
    pub fn set(self, text: &str, style: Style) -> Vec<Glyph> {
        let mut glyphs = Fonts::get().set(text, style.is_bold, style.size * self.scale);
        for glyph in glyphs.iter_mut().filter(|glyph| glyph.stands_alone) {
            glyph.advance = (glyph.advance + style.tracking * self.scale).round();
        }
        glyphs
    }

    pub fn width(self, text: &str, style: Style) -> f32 {
        self.set(text, style).iter().map(|glyph| glyph.advance).sum::<f32>() / self.scale
    }

    /// `text` on one line, cut short with an ellipsis if it is wider than `room`.
    pub fn fit(self, text: &str, style: Style, room: f32) -> String {
        let text: String = text.chars().filter(|letter| !letter.is_control()).collect();
        if self.width(&text, style) <= room {
            return text;
        }
        format!("{}…", &text[..self.cut(&text, style, room - self.width("…", style))])
    }

    /// `text` in lines no wider than `room`, broken between words where it can be.
    pub fn wrap(self, mut text: &str, style: Style, room: f32) -> Vec<String> {
        let mut lines = Vec::new();
        while self.width(text, style) > room && !text.is_empty() {
            let most = self.cut(text, style, room);
            let space = text[most..].starts_with(' ').then_some(most).or(text[..most].rfind(' '));
            let (line, rest) = text.split_at(space.unwrap_or(most));
            lines.push(line.to_owned());
            text = rest.trim_start();
        }
        lines.extend((!text.is_empty() || lines.is_empty()).then(|| text.to_owned()));
        lines
    }

    /// The length of the longest beginning of `text` that fits, which has at least one letter.
    fn cut(self, text: &str, style: Style, room: f32) -> usize {
        let ends: Vec<_> = text.char_indices().map(|(at, letter)| at + letter.len_utf8()).collect();
        let fitting = ends.partition_point(|&end| self.width(&text[..end], style) <= room);
        ends.get(fitting.saturating_sub(1)).copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hud::theme;

    #[test]
    fn a_long_message_wraps_between_words_or_else_letters() {
        let easel = Easel { scale: 1.0, palette: Default::default() };
        let room = easel.width("ЖЖЖЖ", theme::BODY);
        assert_eq!(easel.wrap("ЖЖ ЖЖЖЖЖЖ", theme::BODY, room), ["ЖЖ", "ЖЖЖЖ", "ЖЖ"]);
        assert_eq!(easel.wrap(" ab", theme::BODY, -1.0), ["", "a", "b"]);
    }

    #[test]
    fn a_name_of_any_length_fits_on_one_line() {
        let easel = Easel { scale: 1.5, palette: Default::default() };
        assert_eq!(easel.fit("Zoë\n\u{1b}Б", theme::NAME, 100.0), "ZoëБ");
        let cut = easel.fit(&"W".repeat(10_000), theme::NAME, 100.0);
        assert!(cut.ends_with("W…") && easel.width(&cut, theme::NAME) <= 100.0, "{cut}");
    }
}
