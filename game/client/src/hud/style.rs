//! The HUD's scale and palette, and the measuring of text at that scale.

use bolo_view::Palette;

use super::theme::TextStyle;
use crate::fonts::{Cluster, Font, TextLine};

/// What every widget is painted with.
#[derive(Clone, Copy, PartialEq)]
pub struct HudStyle {
    /// Pixels to a HUD unit.
    pub scale: f32,
    pub palette: Palette,
}

impl HudStyle {
    pub fn shape(self, text: &str, style: TextStyle) -> TextLine {
        let [size, letter_spacing] = [style.size, style.letter_spacing].map(|it| it * self.scale);
        TextLine::new(text, Font { size, is_bold: style.is_bold, letter_spacing })
    }

    pub fn width(self, text: &str, style: TextStyle) -> f32 {
        self.shape(text, style).width() / self.scale
    }

    /// `text` on one line, cut short with an ellipsis if it is wider than `max_width`.
    pub fn fit(self, text: &str, style: TextStyle, max_width: f32) -> String {
        let text: String = text.chars().filter(|letter| !letter.is_control()).collect();
        if self.width(&text, style) <= max_width {
            return text;
        }
        let clusters = self.shape(&text, style).clusters();
        let count = self.count_fitting(clusters.iter(), max_width - self.width("…", style));
        // A letter that loses its neighbour may take a wider form, so the result is measured too.
        let cuts = clusters.iter().take(count).map(|(range, _)| format!("{}…", &text[..range.end]));
        cuts.rev().find(|cut| self.width(cut, style) <= max_width).unwrap_or_else(|| "…".into())
    }

    /// As much of the end of `text` as fits in `max_width`.
    pub fn fit_end(self, text: &str, style: TextStyle, max_width: f32) -> &str {
        let clusters = self.shape(text, style).clusters();
        let first = clusters.len() - self.count_fitting(clusters.iter().rev(), max_width);
        clusters.get(first).map_or("", |(range, _)| &text[range.start..])
    }

    /// `text` in lines no wider than `max_width`, broken between words where it can be.
    pub fn wrap(self, text: &str, style: TextStyle, max_width: f32) -> Vec<String> {
        let lines = self.shape(text, style).wrap(max_width * self.scale);
        lines.into_iter().map(|range| text[range].trim_end().to_owned()).collect()
    }

    fn count_fitting<'a>(self, clusters: impl Iterator<Item = &'a Cluster>, width: f32) -> usize {
        let mut left = width * self.scale;
        let fitting = clusters.take_while(|(_, advance)| {
            left -= advance;
            left >= 0.0
        });
        fitting.count()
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

    #[test]
    fn a_cut_never_parts_a_letter_from_its_accent() {
        let (hud, text) =
            (HudStyle { scale: 1.0, palette: Default::default() }, "e\u{301}".repeat(9));
        for max_width in (15..60_u8).map(f32::from) {
            let start = hud.fit(&text, theme::BODY, max_width);
            let end = hud.fit_end(&text, theme::BODY, max_width);
            assert!(start.ends_with("\u{301}…") || start == "…", "{start}");
            assert!(end.starts_with('e') && hud.width(end, theme::BODY) <= max_width, "{end}");
        }
    }

    #[test]
    fn odd_text_is_measured_cut_and_wrapped_whole() {
        let hud = HudStyle { scale: 1.0, palette: Default::default() };
        let pieces = [
            "",
            " ",
            "a",
            "\n",
            "\u{2028}",
            "\u{2029}",
            "\u{301}",
            "\u{200d}",
            "\u{202e}",
            "\u{2067}",
            "\u{fffc}",
            "\u{fe0f}",
            "\u{ad}",
            "علي",
            "ש",
            "क्षि",
            "你",
            "😀",
        ];
        let letters = |text: &str| text.replace(char::is_whitespace, "");
        for (first, second) in pieces.iter().flat_map(|first| pieces.map(|second| (first, second)))
        {
            let text = format!("{first}{second}").repeat(4);
            let lines = hud.wrap(&text, theme::BODY, 20.0);
            assert!(!lines.is_empty() && letters(&lines.concat()) == letters(&text), "{text:?}");
            assert!(hud.width(&hud.fit(&text, theme::BODY, 20.0), theme::BODY) <= 20.0, "{text:?}");
            assert!(text.ends_with(hud.fit_end(&text, theme::BODY, 20.0)));
        }
    }
}
