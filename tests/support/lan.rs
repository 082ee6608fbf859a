//! Machines and a switch, each a network namespace with no way out.
//!
//! The namespaces have no names, and last only as long as the test's own processes. So even a test
//! that is killed leaves nothing behind.

use std::io::Read;
use std::process::{Command, Stdio};

use super::printed_by;
use super::station::Process;

/// Held open by a process that waits for the end of its input.
struct Namespace(Process);

impl Namespace {
    fn new() -> Self {
        let mut command = Command::new("unshare");
        command.args(["--net", "sh", "-c", "echo; exec cat"]).stdin(Stdio::piped());
        let mut holder = Process::start(&mut command);
        // Until it speaks it may still be in the real machine's namespace.
        let spoke = holder.0.stdout.as_mut().unwrap().read_exact(&mut [0]);
        spoke.expect("cannot make a network namespace");
        Self(holder)
    }

    fn id(&self) -> u32 {
        self.0.0.id()
    }

    fn enter(&self) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--net", "--target", &self.id().to_string()]).stdin(Stdio::null());
        command
    }

    fn ip(&self, words: &str) {
        printed_by(self.enter().arg("ip").args(words.split(' ')));
    }
}

pub struct Lan {
    switch: Namespace,
    machines: Vec<Namespace>,
}

impl Lan {
    pub fn new(machines: usize) -> Self {
        let switch = Namespace::new();
        switch.ip("link add name switch up type bridge");
        let plug_in = |index| {
            let machine = Namespace::new();
            let far_end = format!("name eth0 netns {}", machine.id());
            switch.ip(&format!(
                "link add name port{index} up master switch type veth peer {far_end}"
            ));
            machine.ip(&format!("address add {}/24 dev eth0", Self::address(index)));
            machine.ip("link set dev eth0 up");
            machine.ip("link set dev lo up");
            machine
        };
        Self { machines: (0..machines).map(plug_in).collect(), switch }
    }

    /// From the range that is kept for examples.
    pub fn address(machine: usize) -> String {
        format!("192.0.2.{}", machine + 1)
    }

    /// The same command, to be run on one of the machines.
    pub fn on(&self, machine: usize, command: &Command) -> Command {
        let mut inside = self.machines[machine].enter();
        inside.arg(command.get_program()).args(command.get_args());
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => inside.env(name, value),
                None => inside.env_remove(name),
            };
        }
        inside
    }

    /// Sets a machine's port on the switch `up` or `down`.
    pub fn set_link(&self, machine: usize, state: &str) {
        self.switch.ip(&format!("link set dev port{machine} {state}"));
    }
}
