//! The map editor in a real window, worked by mouse. A picture of it is left in `target/tmp`.

use std::fs;

use crate::support::desktop::{Desktop, eventually};
use crate::support::player::Player;
use bolo_core::map::Map;
use bolo_core::terrain::Terrain;
use bolo_core::units::Square;

fn edit(desktop: &mut Desktop) -> Player {
    let command = desktop.bolo("ada", "edit --listen 127.0.0.1:0");
    Player::runs(desktop, "ada", command)
}

fn land(map: &Map) -> usize {
    Square::all().filter(|&square| map.grid.terrain(square) != Terrain::DeepSea).count()
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and software GL"]
fn a_map_is_drawn_played_saved_and_recovered_after_a_crash() {
    let mut desktop = Desktop::start();
    let data = desktop.home("ada").join("bolo");
    let read = |file| Map::read(&fs::read(data.join(file)).ok()?).ok();
    let autosaved = |what, is_wanted: &dyn Fn(&Map) -> bool| {
        eventually(what, || {
            std::thread::sleep(std::time::Duration::from_millis(50));
            let draft = data.join("editor/autosave").read_dir().ok()?.next()?.ok()?.path();
            read(draft.join("draft.map")).filter(is_wanted)
        })
    };
    let mut ada = edit(&mut desktop);
    ada.sees("editor").presses(&desktop, "F5").sees_menu("trouble");
    ada.presses(&desktop, "Return").sees("editor");
    ada.strokes(&desktop, &[(500, 360), (560, 360), (640, 360)]);
    autosaved("land", &|map| land(map) > 1);
    ada.presses(&desktop, "b").strokes(&desktop, &[(560, 360)]);
    autosaved("a base", &|map| map.bases.len() == 1);
    ada.presses(&desktop, "s").strokes(&desktop, &[(560, 500)]);
    let drawn = autosaved("a start", &|map| map.starts.len() == 1);

    ada.photographs(&desktop, "editor").presses(&desktop, "F5").sees("game");
    ada.presses(&desktop, "F5").sees("editor").presses(&desktop, "ctrl+s").sees_menu("save_as");
    ada.types(&desktop, "spit").presses(&desktop, "Return").station.next("saved");
    assert!(read("maps/spit.map".into()) == Some(drawn.clone()));

    // The history has outlived the game.
    ada.sees("editor").presses(&desktop, "ctrl+z");
    let unsaved = autosaved("the start to be undone", &|map| map.starts.is_empty());
    ada.presses(&desktop, "ctrl+w").sees_menu("unsaved");
    drop(ada);
    assert!(read("maps/spit.map".into()) == Some(drawn));

    desktop.forget_windows();
    let mut ada = edit(&mut desktop);
    ada.sees_menu("recover").presses(&desktop, "Return").sees("editor");
    ada.presses(&desktop, "ctrl+s").station.next("saved");
    assert!(read("maps/spit.map".into()) == Some(unsaved));
    ada.quits();
}
