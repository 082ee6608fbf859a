//! The host's commands on standard input, for a host or a monitor that has no window.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bolo_core::bot::Skill;
use bolo_core::role::Role;
use bolo_core::scene::ViewOptions;
use bolo_core::session::{HostAction, HostError, Member, MemberId, MemberList, Session};
use bolo_core::text::Name;
use bolo_runtime::GameHandle;
use bolo_text::InWords;
use serde_json::json;

use crate::args::relay_from_settings;
use crate::output;

const MAX_LINE_BYTES: u64 = 256;
const COMMANDS: &str = "who, kick NAME, ban NAME, unban NAME, lock, unlock, spectators on|off, \
                        monitors on|off, bot [SKILL], dismiss NAME, end, restart, invite, uninvite";

/// Runs each line as a command until the input ends. The thread is never joined, since a read
/// cannot be interrupted.
pub fn open(game: &GameHandle, json: bool) -> Result<()> {
    let game = game.clone();
    let execute_all = move || {
        while let Ok(Some(line)) = read_line(&mut io::stdin().lock()) {
            if let Err(error) = line.and_then(|line| execute(&game, line.trim(), json)) {
                output::eprint(error);
            }
        }
    };
    let thread = std::thread::Builder::new().name("console".into());
    thread.spawn(execute_all).map(drop).context("cannot start the console")
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String>>> {
    let mut line = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64;
    if length == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(anyhow!("a command is under {MAX_LINE_BYTES} bytes"))));
    }
    Ok((length > 0).then(|| Ok(String::from_utf8_lossy(&line).into_owned())))
}

fn execute(game: &GameHandle, line: &str, json: bool) -> Result<()> {
    let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
    let everyone = game.session(Session::members);
    let members = || everyone.members.iter().map(|member| (member.id, &member.name));
    let refused = |why: HostError| anyhow!(why.in_words());
    let options =
        || game.world(|world| world.options().clone()).ok_or_else(|| refused(HostError::NotHost));
    let action = match (verb, rest.trim()) {
        ("", _) => return Ok(()),
        ("who", "") => return list(&everyone, json),
        ("spectators", switch @ ("on" | "off")) => {
            HostAction::Admit { spectators: switch == "on", monitors: options()?.monitors }
        }
        ("monitors", switch @ ("on" | "off")) => {
            HostAction::Admit { spectators: options()?.spectators, monitors: switch == "on" }
        }
        ("bot", "") => HostAction::AddBot(Skill::default()),
        ("bot", skill) => HostAction::AddBot(skill.parse()?),
        ("dismiss", whom) => {
            let players = game.overview(ViewOptions::default()).players;
            let bot = players.iter().find(|player| &*player.name == whom);
            let bot = bot.with_context(|| format!("no tank is called `{whom}`"))?;
            HostAction::DismissBot(bot.seat)
        }
        ("end", "") => HostAction::EndRound,
        ("restart", "") => {
            ensure!(game.session(Session::runs_round), refused(HostError::NotHost));
            let map = game
                .session(Session::starting_map)
                .context("this station came after the round began, and lacks the map as it was")?;
            return game.session_mut(|session| session.restart_round(&map)).map_err(refused);
        }
        ("invite", "") => {
            let usual = game.invites().relay().is_none().then(relay_from_settings).transpose()?;
            return Ok(game.invites().invite(usual.flatten().as_ref())?);
        }
        ("uninvite", "") => {
            ensure!(game.invites().withdraw()?, "this station has invited nobody");
            return Ok(());
        }
        ("lock", "") => HostAction::Lock(true),
        ("unlock", "") => HostAction::Lock(false),
        ("kick", whom) => HostAction::Kick(find(members(), whom, "in the game")?),
        ("ban", whom) => HostAction::Ban(find(members(), whom, "in the game")?),
        ("unban", whom) => HostAction::Unban(find(
            everyone.bans.iter().map(|ban| (ban.id, &ban.name)),
            whom,
            "banned",
        )?),
        _ => bail!("`{line}` is not a command: there are {COMMANDS}"),
    };
    game.session_mut(|session| session.request(action)).map_err(refused)
}

/// Finds a member by id or by name. Ids come first, since names need not be unique and can mimic an
/// id.
fn find<'a>(
    people: impl Iterator<Item = (MemberId, &'a Name)> + Clone,
    typed: &str,
    among: &str,
) -> Result<MemberId> {
    if let Some((id, _)) = people.clone().find(|(id, _)| id.to_string() == typed) {
        return Ok(id);
    }
    let mut namesakes = people.filter(|(_, name)| name.as_str() == typed);
    let (id, _) =
        namesakes.next().with_context(|| format!("nobody {among} is called `{typed}`"))?;
    ensure!(namesakes.next().is_none(), "several are called `{typed}`: give an id, from `who`");
    Ok(id)
}

fn list(everyone: &MemberList, json: bool) -> Result<()> {
    if json {
        let member = |it: &Member| {
            let (id, name) = (it.id.to_string(), it.name.as_str());
            json!({"id": id, "name": name, "role": it.role, "host": it.is_host, "away": it.is_away})
        };
        let members: Vec<_> = everyone.members.iter().map(member).collect();
        let bans = everyone.bans.iter().map(|it| json!({"id": it.id.to_string(), "name": it.name}));
        let (bans, locked) = (bans.collect::<Vec<_>>(), everyone.is_locked);
        return output::print_json(
            &json!({"event": "who", "members": members, "bans": bans, "locked": locked}),
        );
    }
    for member in &everyone.members {
        let standing = match member.role {
            _ if member.is_host => "host",
            _ if member.is_away => "away",
            Role::Spectator => "spectator",
            Role::Monitor => "monitor",
            Role::Player => "player",
        };
        output::print(format_args!("{}  {standing:9}  {}", member.id, member.name))?;
    }
    for ban in &everyone.bans {
        output::print(format_args!("{}  {:9}  {}", ban.id, "banned", ban.name))?;
    }
    output::print(if everyone.is_locked { "The game is locked." } else { "The game is open." })
}
