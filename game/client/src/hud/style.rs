//! The HUD's scale and palette, and the measuring of text at that scale.

use bolo_view::Palette;

use super::theme::TextStyle;
use crate::fonts::{Fonts, Glyph};

/// What every widget is painted with.
#[derive(Clone, Copy, PartialEq)]
pub struct HudStyle {
    /// Pixels to a HUD unit.
    pub scale: f32,
    pub palette: Palette,
}

impl HudStyle {
    pub fn set(self, text: &str, style: TextStyle) -> Vec<Glyph> {
        let mut glyphs = Fonts::get().set(text, style.is_bold, style.size * self.scale);
        for glyph in glyphs.iter_mut().filter(|glyph| glyph.stands_alone) {
            glyph.advance = (glyph.advance + style.letter_spacing * self.scale).round();
        }
        glyphs
    }

    pub fn width(self, text: &str, style: TextStyle) -> f32 {
        self.set(text, style).iter().map(|glyph| glyph.advance).sum::<f32>() / self.scale
    }

    /// `text` on one line, cut short with an ellipsis if it is wider than `max_width`.
    pub fn fit(self, text: &str, style: TextStyle, max_width: f32) -> String {
        let text: String = text.chars().filter(|letter| !letter.is_control()).collect();
        if self.width(&text, style) <= max_width {
            return text;
        }
        format!("{}…", &text[..self.cut(&text, style, max_width - self.width("…", style))])
    }

    /// `text` in lines no wider than `max_width`, broken between words where it can be.
    pub fn wrap(self, mut text: &str, style: TextStyle, max_width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        while self.width(text, style) > max_width && !text.is_empty() {
            let most = self.cut(text, style, max_width);
            let space = text[most..].starts_with(' ').then_some(most).or(text[..most].rfind(' '));
            let (line, rest) = text.split_at(space.unwrap_or(most));
            lines.push(line.to_owned());
            text = rest.trim_start();
        }
        lines.extend((!text.is_empty() || lines.is_empty()).then(|| text.to_owned()));
        lines
    }

    /// The length of the longest beginning of `text` that fits, which has at least one letter.
    fn cut(self, text: &str, style: TextStyle, max_width: f32) -> usize {
        let ends: Vec<_> = text.char_indices().map(|(at, letter)| at + letter.len_utf8()).collect();
        let fitting = ends.partition_point(|&end| self.width(&text[..end], style) <= max_width);
        ends.get(fitting.saturating_sub(1)).copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hud::theme;

    #[test]
    fn a_long_message_wraps_between_words_or_else_letters() {
        let hud = HudStyle { scale: 1.0, palette: Default::default() };
        let max_width = hud.width("ЖЖЖЖ", theme::BODY);
        assert_eq!(hud.wrap("ЖЖ ЖЖЖЖЖЖ", theme::BODY, max_width), ["ЖЖ", "ЖЖЖЖ", "ЖЖ"]);
        assert_eq!(hud.wrap(" ab", theme::BODY, -1.0), ["", "a", "b"]);
    }

    #[test]
    fn a_name_of_any_length_fits_on_one_line() {
        let hud = HudStyle { scale: 1.5, palette: Default::default() };
        assert_eq!(hud.fit("Zoë\n\u{1b}Б", theme::NAME, 100.0), "ZoëБ");
        let cut = hud.fit(&"W".repeat(10_000), theme::NAME, 100.0);
        assert!(cut.ends_with("W…") && hud.width(&cut, theme::NAME) <= 100.0, "{cut}");
    }
}
