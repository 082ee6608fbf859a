//! Machines and a switch, each a network namespace with no way out.
//!
//! The namespaces have no names, and last only as long as the test's own processes. So even a test
//! that is killed leaves nothing behind.

use std::io::Read;
use std::process::{self, Command, Stdio};
use std::{env, fs};

use super::printed_by;
use super::station::Process;

/// Tells a test that has been started again in a namespace which namespace it came from.
const CAME_FROM: &str = "BOLO_TEST_CAME_FROM";

/// Held open by a process that waits for the end of its input, or with none by this one.
struct Namespace(Option<Process>);

impl Namespace {
    fn new() -> Self {
        let mut command = Command::new("unshare");
        command.args(["--net", "sh", "-c", "echo; exec cat"]).stdin(Stdio::piped());
        let mut holder = Process::start(&mut command);
        // Until it speaks it may still be in the real machine's namespace.
        let spoke = holder.0.stdout.as_mut().unwrap().read_exact(&mut [0]);
        spoke.expect("cannot make a network namespace");
        Self(Some(holder))
    }

    fn id(&self) -> u32 {
        self.0.as_ref().map_or_else(process::id, |holder| holder.0.id())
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
        Self::of((0..machines).map(|_| Namespace::new()))
    }

    /// A machine for each of these addresses, such as `192.0.2.1/24`. All can reach each other,
    /// whatever their subnets.
    pub fn routed(addresses: &[&str]) -> Self {
        let lan = Self::new(addresses.len());
        lan.readdress(addresses);
        lan
    }

    /// A machine for each of these devices, which are moved to them and are not on the switch.
    pub fn on_devices(devices: &[String]) -> Self {
        let here = Namespace(None);
        let plug_in = |(index, device): (usize, &String)| {
            let machine = Namespace::new();
            here.ip(&format!("link set dev {device} netns {}", machine.id()));
            machine.ip(&format!("address add {}/24 dev {device}", Self::address(index)));
            machine.ip(&format!("link set dev {device} up"));
            machine.ip("link set dev lo up");
            machine
        };
        Self { machines: devices.iter().enumerate().map(plug_in).collect(), switch: here }
    }

    /// Gives the machines these addresses in place of their own, as in [`Self::routed`].
    pub fn readdress(&self, addresses: &[&str]) {
        for (machine, address) in self.machines.iter().zip(addresses) {
            let (family, flags) = if address.contains(':') { ("-6", " nodad") } else { ("-4", "") };
            machine.ip("-4 address flush dev eth0");
            machine.ip(&format!("address add {address} dev eth0{flags}"));
            machine.ip(&format!("{family} route add default dev eth0"));
        }
    }

    /// Runs `body`, which is all of the test called `test`, on the first machine of a new LAN.
    /// That takes another process: this one waits for it.
    pub fn from_inside(test: &str, machines: usize, body: impl FnOnce(Self)) {
        let here = fs::read_link("/proc/self/ns/net").unwrap();
        if let Some(came_from) = env::var_os(CAME_FROM) {
            assert_ne!(here, came_from, "this is still the real machine's network");
            let others = (1..machines).map(|_| Namespace::new());
            return body(Self::of([Namespace(None)].into_iter().chain(others)));
        }
        let mut again = Command::new("unshare");
        again.arg("--net").arg(env::current_exe().unwrap()).args(["--ignored", "--exact", test]);
        let printed = printed_by(again.env(CAME_FROM, here));
        assert!(printed.contains(" 1 passed"), "{printed}");
    }

    fn of(machines: impl Iterator<Item = Namespace>) -> Self {
        let switch = Namespace::new();
        switch.ip("link add name switch up type bridge");
        let plug_in = |(index, machine): (usize, Namespace)| {
            let far_end = format!("name eth0 netns {}", machine.id());
            switch.ip(&format!(
                "link add name port{index} up master switch type veth peer {far_end}"
            ));
            machine.ip(&format!("address add {}/24 dev eth0", Self::address(index)));
            machine.ip("link set dev eth0 up");
            machine.ip("link set dev lo up");
            machine
        };
        Self { machines: machines.enumerate().map(plug_in).collect(), switch }
    }

    /// Makes one machine a home router, and gives the number of a new machine behind it. A strict
    /// router takes a new port at random for each destination, so no hole can be punched in it.
    pub fn add_behind(&mut self, router: usize, is_strict: bool) -> usize {
        let (machine, outer) = (Namespace::new(), &self.machines[router]);
        outer.ip(&format!("link add name home up type veth peer name eth0 netns {}", machine.id()));
        outer.ip(&format!("address add 192.168.{router}.1/24 dev home"));
        machine.ip(&format!("address add 192.168.{router}.2/24 dev eth0"));
        machine.ip("link set dev eth0 up");
        machine.ip("link set dev lo up");
        machine.ip(&format!("route add default via 192.168.{router}.1"));
        printed_by(outer.enter().args(["sh", "-c", "echo 1 >/proc/sys/net/ipv4/ip_forward"]));
        let (ports, unasked) =
            (if is_strict { "random" } else { "" }, "iifname eth0 ct state new drop");
        printed_by(outer.enter().arg("nft").arg(format!(
            "table ip router {{
                chain out {{ type nat hook postrouting priority 100; oifname eth0 masquerade {ports}; }}
                chain through {{ type filter hook forward priority 0; {unasked}; }}
                chain own {{ type filter hook input priority 0; {unasked}; }}
            }}"
        )));
        self.machines.push(machine);
        self.machines.len() - 1
    }

    /// From the range that is kept for examples.
    pub fn address(machine: usize) -> String {
        format!("192.0.2.{}", machine + 1)
    }

    /// The same command, to be run on one of the machines, where discovery can do no harm.
    pub fn on(&self, machine: usize, command: &Command) -> Command {
        let mut inside = self.machines[machine].enter();
        inside.arg(command.get_program()).args(command.get_args());
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => inside.env(name, value),
                None => inside.env_remove(name),
            };
        }
        inside.env_remove("BOLO_NO_DISCOVERY");
        inside
    }

    /// Runs `ip` with these words on one of the machines.
    pub fn ip(&self, machine: usize, words: &str) {
        self.machines[machine].ip(words);
    }

    /// Sets a machine's port on the switch `up` or `down`.
    pub fn set_link(&self, machine: usize, state: &str) {
        self.switch.ip(&format!("link set dev port{machine} {state}"));
    }
}
