//! The two sides of a page's requests, with no browser: `tools/outside/browser` has one.

mod formats;
mod module;
mod player;
mod toolkit;

use super::player::Player;
use super::request::Answer;
use super::{Bundle, toolkit as toolkit_side};
use crate::cpc::Micros;
use crate::drive::Model;
use crate::games::Games;

/// What answers the player's requests.
trait Core {
    fn answer(&mut self, request: &[u8]) -> Answer;
}

impl Core for Option<Player> {
    fn answer(&mut self, request: &[u8]) -> Answer {
        super::player::answer(self, request)
    }
}

/// Stands in for a page's scripts, with a display of the CPC's own rate.
struct Page<C> {
    core: C,
    microseconds: u64,
}

impl Page<Option<Player>> {
    fn native(bundle: &str, kept: &str) -> Self {
        Page::open(None, bundle, kept)
    }
}

impl<C: Core> Page<C> {
    fn open(core: C, bundle: &str, kept: &str) -> Self {
        let mut page = Self {
            core,
            microseconds: 0,
        };
        page.ask(&format!("open 7 {kept}\n{bundle}"));
        page
    }

    #[track_caller]
    fn ask(&mut self, request: &str) -> Vec<u8> {
        self.core.answer(request.as_bytes()).unwrap()
    }

    #[track_caller]
    fn ask_text(&mut self, request: &str) -> String {
        String::from_utf8(self.ask(request)).unwrap()
    }

    /// Lets a frame's time pass, in which a machine that hurries gets ten frames.
    fn turn(&mut self) {
        self.microseconds += Micros::FRAME.0;
        let request = format!("run {} true 1000000", self.microseconds);
        for _ in 0..10 {
            if self.ask(&request).is_empty() {
                break;
            }
        }
    }

    fn turns(&mut self, count: usize) {
        (0..count).for_each(|_| self.turn());
    }

    /// Returns how many turns it took.
    #[track_caller]
    fn until(&mut self, text: &str) -> usize {
        for turns in (0..3000).step_by(5) {
            if self.ask_text("screen").contains(text) {
                return turns;
            }
            self.turns(5);
        }
        panic!("no {text:?} in\n{}", self.ask_text("screen"));
    }
}

fn ask_toolkit(line: &str, body: impl AsRef<[u8]>) -> Answer {
    toolkit_side::answer(&[line.as_bytes(), b"\n", body.as_ref()].concat())
}

#[track_caller]
fn toolkit_text(line: &str, body: impl AsRef<[u8]>) -> String {
    String::from_utf8(ask_toolkit(line, body).unwrap()).unwrap()
}

fn bundle_of_listing(listing: &str) -> String {
    toolkit_text("bundle 6128", listing)
}

fn bundle_of_file(model: &str, name: &str, content: &[u8]) -> String {
    let body = [name.as_bytes(), b"\0", content].concat();
    toolkit_text(&format!("open {model}"), body)
}

/// For a 464 with no disc drive.
fn bundle_of_tape(listing: &str) -> String {
    bundle_of_file("464", "a.cdt", &ask_toolkit("cdt 464", listing).unwrap())
}

fn bundle_of_games() -> String {
    Bundle::games(Model::Cpc6128, Games::BUILT_IN.disc().unwrap()).to_text()
}
