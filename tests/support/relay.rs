//! An iroh relay of our own, on one machine of a [`Lan`].

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

use super::lan::Lan;
use super::station::{PATIENCE, Process};
use super::{bolo, printed_by};

pub struct Relay {
    pub url: String,
    process: Option<Process>,
    folder: TempDir,
}

impl Relay {
    /// `BOLO_TEST_RELAY` names the program, unless `iroh-relay` is on the path.
    pub fn start(lan: &Lan, machine: usize) -> Self {
        let (address, folder) = (Lan::address(machine), tempfile::tempdir().unwrap());
        let request = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=relay \
             -keyout key.pem -out cert.pem -addext subjectAltName=IP:{address} \
             -addext basicConstraints=critical,CA:FALSE"
        );
        printed_by(Command::new("openssl").args(request.split(' ')).current_dir(&folder));
        let settings = format!(
            "http_bind_addr = '{address}:3340'
             enable_metrics = false
             enable_quic_addr_discovery = true
             [tls]
             cert_mode = 'Manual'
             manual_cert_path = 'cert.pem'
             manual_key_path = 'key.pem'
             https_bind_addr = '{address}:443'
             quic_bind_addr = '{address}:7842'"
        );
        fs::write(folder.path().join("relay.toml"), settings).unwrap();
        let mut relay = Command::new(env::var_os("BOLO_TEST_RELAY").unwrap_or("iroh-relay".into()));
        relay.args(["--config-path", "relay.toml"]).env("RUST_LOG", "off");
        let process = Process::start(lan.on(machine, &relay).current_dir(&folder));

        let deadline = Instant::now() + PATIENCE;
        while !printed_by(&mut lan.on(machine, Command::new("ss").arg("-ltn"))).contains(":443") {
            assert!(Instant::now() < deadline, "the relay did not start");
            thread::sleep(Duration::from_millis(20));
        }
        Self { url: format!("https://{address}"), process: Some(process), folder }
    }

    /// `bolo` on a machine. It is always given this relay, so that it never calls a public one.
    pub fn bolo(&self, lan: &Lan, machine: usize, arguments: &str) -> Command {
        let mut command = bolo(&format!("{arguments} --relay {}", self.url));
        command.env("BOLO_RELAY_CA", self.folder.path().join("cert.pem")).env_remove("BOLO_LINK");
        let mut command = lan.on(machine, &command);
        command.stdin(Stdio::piped());
        command
    }

    pub fn kill(&mut self) {
        self.process = None;
    }
}
