//! A replicated key-value store with compare-and-swap. Run each of these in a terminal of its own:
//!
//! ```sh
//! cargo run -p ringnet --example kv -- 127.0.0.1:7001
//! cargo run -p ringnet --example kv -- 127.0.0.1:7002 127.0.0.1:7001
//! ```

mod store;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::net::SocketAddr;
use std::process::ExitCode;

use ringnet::mailbox::{self, Inbox};
use ringnet::{Config, tcp};
use store::{Command, HELP, Store};
use tokio::sync::mpsc::{self, Receiver};

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Err(error) = run().await else { return ExitCode::SUCCESS };
    eprintln!("kv: {error}");
    ExitCode::FAILURE
}

async fn run() -> Result<(), Box<dyn Error>> {
    let addrs: Result<Vec<SocketAddr>, _> = std::env::args().skip(1).map(|a| a.parse()).collect();
    let Ok([listen, members @ ..]) = addrs.as_deref() else {
        return Err("give IP:PORT to listen on and, to join a store, a member's IP:PORT".into());
    };
    let (mailbox, outbox, inbox) = mailbox::open();
    let node = tcp::Node::bind(*listen, Config::new("kv", 1), mailbox)?;
    eprintln!("Listening on {}. {HELP}", node.local_addr());

    let handle = node.handle();
    tokio::spawn(async move {
        serve(Store::new(outbox), inbox, typed_commands()).await;
        handle.leave();
    });
    match members {
        [] => Ok(node.found().await?),
        members => Ok(node.join(members.to_vec()).await?),
    }
}

/// Answers commands, one at a time, until there are no more or the station stops.
async fn serve(mut store: Store, mut inbox: Inbox, mut commands: Receiver<Command>) -> Option<()> {
    loop {
        tokio::select! {
            command = commands.recv(), if store.is_idle() => store.submit(command?),
            mail = inbox.recv() => if let Some(answer) = store.read(mail?) {
                println!("{answer}");
            },
        }
    }
}

fn typed_commands() -> Receiver<Command> {
    let (sender, commands) = mpsc::channel(1);
    std::thread::spawn(move || {
        let lines = std::io::stdin().lines().map_while(Result::ok);
        let understand = |line: String| line.parse().inspect_err(|help| eprintln!("{help}")).ok();
        lines.filter_map(understand).try_for_each(|command| sender.blocking_send(command))
    });
    commands
}
