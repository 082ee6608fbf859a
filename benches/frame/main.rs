//! Times the real window under Xvfb against the project's targets: `cargo bench --bench frame`.
//! The method is in docs/internals/performance.md. A picture of the fight is left in `target/tmp`.

mod arena;
#[path = "../../tests/support/mod.rs"]
mod support;
#[path = "../table.rs"]
mod table;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use support::desktop::{Desktop, eventually};
use support::printed_by;
use support::station::{Station, processor_share};
use table::{WORST, row, spread};

const WIDTH: usize = 1920;
const HEIGHT: usize = 1080;
/// By now the bots have landed and met.
const WARM_UP_SECONDS: usize = 5;
const FIGHT_SECONDS: usize = 20;
const LAUNCHES: usize = 5;
const SETTLING: Duration = Duration::from_secs(3);
const IDLING: Duration = Duration::from_secs(10);

fn main() {
    table::print(&[("fight", fight), ("first", first_frame), ("idle", idle)]);
}

/// A window that fills a display of its own, and has the keyboard.
struct Window {
    station: Station,
    id: String,
    desktop: Desktop,
}

impl Window {
    fn open(command: impl FnOnce(&Desktop) -> Command) -> Self {
        let mut desktop = Desktop::of_size(WIDTH, HEIGHT);
        let station = Station::alone(&mut command(&desktop));
        let id = desktop.next_window();
        desktop.press(&id, &format!("windowsize --sync {id} {WIDTH} {HEIGHT}"));
        Self { station, id, desktop }
    }

    /// The share of one core that the whole process takes, software GL included.
    fn processor_use(&self) -> String {
        sleep(SETTLING);
        let share = processor_share(self.station.process.0.id(), IDLING);
        format!("{:.1}% of a core", 100.0 * share)
    }

    fn hide(&self) {
        printed_by(&mut self.desktop.tool(&format!("xdotool windowunmap --sync {}", self.id)));
    }
}

fn title(desktop: &Desktop) -> Command {
    desktop.bolo("player", "")
}

fn battle(desktop: &Desktop) -> Command {
    let map = desktop.home("arena.map");
    fs::write(&map, arena::arena().write().unwrap()).unwrap();
    let mut command = desktop.bolo("player", "play --bots 15 --map");
    command.arg(map);
    command
}

fn fight() {
    let mut window = Window::open(|desktop| {
        let mut command = battle(desktop);
        command.env("BOLO_METER", "1").stderr(Stdio::piped());
        command
    });
    let mut meter = BufReader::new(window.station.process.0.stderr.take().unwrap()).lines();
    let seconds = meter.by_ref().filter_map(|line| serde_json::from_str(&line.unwrap()).ok());
    let seconds: Vec<Value> = seconds.skip(WARM_UP_SECONDS).take(FIGHT_SECONDS).collect();
    assert_eq!(seconds.len(), FIGHT_SECONDS, "the game stopped early");
    let status = window.station.catch_up().next("status");
    assert!(status["tanks"] == 16 && window.station.heard("game_over").is_empty(), "{status}");
    let picture = Path::new(env!("CARGO_TARGET_TMPDIR")).join("frame.png");
    window.desktop.photograph(&window.id, &picture);

    let figure = |second: &Value, name: &str| second[name].as_f64().unwrap();
    let total = |name| seconds.iter().map(|second| figure(second, name)).sum::<f64>();
    let means = seconds.iter().map(|second| figure(second, "work_ms") / figure(second, "frames"));
    let (mean, worst) = (total("work_ms") / total("frames"), means.fold(0.0, f64::max));
    let measure = format!("Our own work a frame, 16 tanks ({} frames)", total("frames"));
    row(&measure, &format!("mean {mean:.2} ms, worst second {worst:.2}"), "under 2 ms");
    let percent = |part, whole| format!("{:.1}%", 100.0 * total(part) / total(whole));
    let still = percent("still_in_view", "squares_in_view");
    let measure = format!("Squares repainted, camera still ({still} of the frames)");
    row(&measure, &percent("still_repainted", "still_in_view"), "under 15%");
    row("The same, in all frames", &percent("squares_repainted", "squares_in_view"), "");
    row("Changes to the map in that fight", &status["map_changes"].to_string(), "");
}

fn first_frame() {
    for (name, command) in [("title", title as fn(&Desktop) -> Command), ("battle", battle)] {
        let times = (0..LAUNCHES).map(|_| time_to_first_frame(command)).collect();
        let measure = format!("First frame on the screen, {name} ({LAUNCHES} times)");
        row(&measure, &spread(times, WORST), "1 s");
    }
}

/// From starting the program, in a new home, until a row of the screen has a picture in it.
fn time_to_first_frame(command: fn(&Desktop) -> Command) -> Duration {
    const ROW: usize = 360;
    let desktop = Desktop::of_size(WIDTH, HEIGHT);
    let screen = File::open(desktop.frame_buffer()).unwrap();
    let row_at = screen.metadata().unwrap().len() - ((HEIGHT - ROW) * WIDTH * 4) as u64;
    let has_picture = || {
        let mut pixels = [0; WIDTH * 4];
        screen.read_exact_at(&mut pixels, row_at).unwrap();
        pixels.chunks(4).collect::<HashSet<_>>().len() > 4
    };
    assert!(!has_picture());
    let (mut command, began) = (command(&desktop), Instant::now());
    let _station = Station::alone(&mut command);
    eventually("the first frame", || {
        sleep(Duration::from_millis(2));
        has_picture().then(|| began.elapsed())
    })
}

fn idle() {
    /// A little longer than the match behind the title plays with no input.
    const UNTIL_STILL: Duration = Duration::from_secs(48);
    let window = Window::open(title);
    sleep(UNTIL_STILL);
    row("Processor, on the title once it is still", &window.processor_use(), "no spinning");
    window.hide();
    row("Processor, title hidden", &window.processor_use(), "no spinning");
    drop(window);

    let mut window = Window::open(battle);
    window.station.sees(1, 16);
    window.hide();
    row("Processor, battle of 16 tanks hidden", &window.processor_use(), "no spinning");
}
