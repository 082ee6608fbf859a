//! Windows.

use std::time::Duration;

use bolo_store::settings::{KeySymbols, KeyboardLayout};
use bolo_view::Size;
use macroquad::miniquad::window::{set_fullscreen, set_ime_enabled};
use winsafe::{DEVMODE, GmidxEnum, HWND, MONITORINFOEX, MapVirtualKey, WINDOWPLACEMENT, co};

use super::{Desktop, WindowStatus};
use crate::keyboard::{KeyInput, key_trigger, typing_keys};

pub struct WindowsDesktop {
    window: HWND,
    layout: KeyboardLayout,
    /// Where the window was before it filled the screen.
    placement: Option<WINDOWPLACEMENT>,
    is_full_screen: bool,
    is_typing: bool,
}

impl WindowsDesktop {
    pub fn attach() -> Option<Self> {
        let mut found = None;
        let search = |window: HWND| {
            if window.GetClassName().is_ok_and(|class| class == "MINIQUADAPP") {
                found = Some(window);
            }
            true
        };
        winsafe::EnumThreadWindows(winsafe::GetCurrentThreadId(), search).ok()?;
        let window = found?;
        // miniquad reads whatever is dropped, and aborts if that is a folder or a locked file.
        window.DragAcceptFiles(false);
        set_ime_enabled(false);
        Some(Self {
            window,
            layout: layout(),
            placement: None,
            is_full_screen: false,
            is_typing: false,
        })
    }

    fn monitor(&self) -> Option<MONITORINFOEX> {
        self.window.MonitorFromWindow(co::MONITOR::DEFAULTTONEAREST).GetMonitorInfo().ok()
    }
}

impl Desktop for WindowsDesktop {
    fn poll(&mut self) -> Option<WindowStatus> {
        // The low half is what has come since the last call.
        let had_activity = winsafe::GetQueueStatus(co::QS::ALLINPUT) as u16 != 0;
        Some(WindowStatus { is_hidden: self.window.IsIconic(), had_activity })
    }

    /// It is called between frames, so miniquad has done what it was asked in the last.
    fn correct_keys(&mut self, reported: Vec<KeyInput>) -> Vec<KeyInput> {
        if let Some(placement) = self.placement.take_if(|_| !self.is_full_screen) {
            let _ = self.window.SetWindowPlacement(&placement);
        }
        self.layout = layout();
        reported
    }

    fn layout(&self) -> Option<&KeyboardLayout> {
        Some(&self.layout)
    }

    fn refresh_interval(&self) -> Option<Duration> {
        let (device, mut mode) = (self.monitor()?.szDevice(), DEVMODE::default());
        let current = GmidxEnum::Enum(co::ENUM_SETTINGS::CURRENT);
        winsafe::EnumDisplaySettings(Some(&device), current, &mut mode).ok()?;
        // 0 and 1 mean the hardware's own rate.
        (mode.dmDisplayFrequency > 1).then(|| Duration::from_secs(1) / mode.dmDisplayFrequency)
    }

    fn work_area(&self) -> Option<Size> {
        let area = self.monitor()?.rcWork;
        let side = |pixels: i32| u16::try_from(pixels).ok();
        Some(Size { width: side(area.right - area.left)?, height: side(area.bottom - area.top)? })
    }

    /// miniquad leaves full screen at the size of the screen.
    fn set_full_screen(&mut self, is_full_screen: bool) {
        let mut placement = WINDOWPLACEMENT::default();
        if is_full_screen && self.window.GetWindowPlacement(&mut placement).is_ok() {
            self.placement.get_or_insert(placement);
        }
        self.is_full_screen = is_full_screen;
        set_fullscreen(is_full_screen);
    }

    fn set_typing(&mut self, is_typing: bool, _is_secret: bool) {
        if std::mem::replace(&mut self.is_typing, is_typing) != is_typing {
            set_ime_enabled(is_typing);
        }
    }
}

/// For other alphabets Windows gives the Latin letters, which are printed on those keys too.
fn layout() -> KeyboardLayout {
    let symbols = |(scan_code, key, _): (u8, _, _)| {
        let virtual_key = MapVirtualKey(scan_code.into(), co::MAPVK::VSC_TO_VK);
        let named = char::from_u32(virtual_key).filter(char::is_ascii_alphanumeric);
        // The top bit marks a dead key.
        let typed = || char::from_u32(MapVirtualKey(virtual_key, co::MAPVK::VK_TO_CHAR) & 0xffff);
        let plain = named.or_else(typed).filter(|it| !it.is_control())?.to_ascii_lowercase();
        Some((key_trigger(key)?, KeySymbols { plain, shifted: None }))
    };
    typing_keys().filter_map(symbols).collect()
}
