//! Which keys and buttons work which control. Each works one at most.

use super::{Control, Device, Trigger};

/// A whole set of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// WASD or the arrows.
    Modern,
    Classic,
}

/// The keys and buttons that are bound to each control.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    /// By device, then by control.
    triggers: [Vec<Vec<Trigger>>; 2],
}

impl Default for Bindings {
    fn default() -> Self {
        Self { triggers: [keys_of(Preset::Modern), default_pad()] }
    }
}

impl Bindings {
    pub fn of(&self, control: Control, device: Device) -> impl Iterator<Item = Trigger> {
        self.triggers[device as usize][control as usize].iter().copied()
    }

    pub fn control_of(&self, trigger: Trigger) -> Option<Control> {
        let lists = &self.triggers[trigger.device() as usize];
        lists.iter().position(|list| list.contains(&trigger)).map(|index| Control::ALL[index])
    }

    /// Binds `trigger` to `control`, and returns the control that it was taken from. Esc cannot be
    /// rebound.
    pub fn bind(&mut self, control: Control, trigger: Trigger) -> Option<Control> {
        let previous_owner = self.control_of(trigger);
        if previous_owner == Some(control) || trigger == Trigger::ESCAPE {
            return None;
        }
        self.unbind(trigger);
        self.triggers[trigger.device() as usize][control as usize].push(trigger);
        previous_owner
    }

    /// Puts `new`, or nothing, in the place that `old` has among its control's triggers.
    pub fn replace(&mut self, old: Trigger, new: Option<Trigger>) {
        let Some(control) = self.control_of(old) else { return };
        let renewed = |bound| if bound == old { new } else { Some(bound) };
        let triggers = self.of(control, old.device()).filter_map(renewed).collect();
        self.set(control, old.device(), triggers);
    }

    fn unbind(&mut self, trigger: Trigger) {
        for list in &mut self.triggers[trigger.device() as usize] {
            list.retain(|&bound| bound != trigger);
        }
    }

    /// The one that the keys match exactly.
    pub fn preset(&self) -> Option<Preset> {
        let keys = &self.triggers[Device::Keyboard as usize];
        [Preset::Modern, Preset::Classic].into_iter().find(|&preset| keys_of(preset) == *keys)
    }

    pub fn use_preset(&mut self, preset: Preset) {
        self.triggers[Device::Keyboard as usize] = keys_of(preset);
    }

    pub fn reset_pad(&mut self) {
        self.triggers[Device::Pad as usize] = default_pad();
    }

    pub(super) fn set(&mut self, control: Control, device: Device, triggers: Vec<Trigger>) {
        self.triggers[device as usize][control as usize].retain(|&kept| kept == Trigger::ESCAPE);
        for trigger in triggers {
            self.bind(control, trigger);
        }
    }

    pub(super) fn changes_since(&self, earlier: &Self) -> Vec<(Control, Device)> {
        let all = Device::ALL.into_iter().flat_map(|d| Control::ALL.iter().map(move |&c| (c, d)));
        all.filter(|&(c, d)| !self.of(c, d).eq(earlier.of(c, d))).collect()
    }
}

fn keys_of(preset: Preset) -> Vec<Vec<Trigger>> {
    layout(Device::Keyboard, |control| match preset {
        Preset::Modern => control.info().modern,
        Preset::Classic => control.info().classic,
    })
}

fn default_pad() -> Vec<Vec<Trigger>> {
    layout(Device::Pad, |control| control.info().pad)
}

fn layout(device: Device, names: impl Fn(Control) -> &'static [&'static str]) -> Vec<Vec<Trigger>> {
    let triggers = |&control| names(control).iter().filter_map(|name| Trigger::named(device, name));
    Control::ALL.iter().map(|control| triggers(control).collect()).collect()
}
