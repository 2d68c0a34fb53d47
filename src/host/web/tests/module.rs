//! The committed module against the native code. `GAVIAL_WEB_MODULE` may name another to try.

use std::collections::BTreeSet;
use std::io::Read;

use wasmi::{Config, Engine, Error, Func, Instance, Module, Store};

use super::*;
use crate::drive::{FREE_DISC_ROM, free_system_rom};
use crate::host::web::kept;
use crate::host::web::page::MODULE;
use crate::host::web::request::Request;

const ADVICE: &str = "if the native code is right, refresh the module with tools/web-module";
/// WebAssembly does not turn the Z80's calls into jumps, and browsers have small stacks. The
/// interpreter here fails beyond this many calls.
const DEEPEST_CALLS: usize = 200;

fn module_bytes() -> Vec<u8> {
    let other = std::env::var_os("GAVIAL_WEB_MODULE").map(|it| std::fs::read(it).unwrap());
    let mut bytes = Vec::new();
    let mut decoder = flate2::read::GzDecoder::new(other.as_deref().unwrap_or(MODULE));
    decoder.read_to_end(&mut bytes).unwrap();
    bytes
}

struct Wasm {
    store: Store<()>,
    instance: Instance,
}

impl Wasm {
    /// As in a page, any import fails when it is called.
    fn new() -> Self {
        let engine = Engine::new(Config::default().set_max_recursion_depth(DEEPEST_CALLS));
        let module = Module::new(&engine, module_bytes()).unwrap();
        let mut store = Store::new(&engine, ());
        let mut imports = Vec::new();
        for import in module.imports() {
            let signature = import.ty().func().unwrap().clone();
            let refusal = Func::new(&mut store, signature, |_, _, _| Err(Error::new("import")));
            imports.push(refusal.into());
        }
        let instance = Instance::new(&mut store, &module, &imports).unwrap();
        Self { store, instance }
    }

    fn call(&mut self, name: &str, arguments: impl wasmi::WasmParams) -> usize {
        let function = self.instance.get_typed_func::<_, u32>(&self.store, name);
        function.unwrap().call(&mut self.store, arguments).unwrap() as usize
    }
}

impl Core for Wasm {
    fn answer(&mut self, request: &[u8]) -> Answer {
        let memory = self.instance.get_memory(&self.store, "memory").unwrap();
        let address = self.call("reserve", request.len() as u32);
        memory.write(&mut self.store, address, request).unwrap();
        let is_granted = self.call("ask", ()) != 0;
        let (address, length) = (
            self.call("answer_address", ()),
            self.call("answer_length", ()),
        );
        let answer = memory.data(&self.store)[address..][..length].to_vec();
        if is_granted {
            return Ok(answer);
        }
        Err(String::from_utf8(answer).unwrap())
    }
}

/// Puts each request to both, and fails when their answers differ.
struct Both(Option<Player>, Wasm);

impl Core for Both {
    fn answer(&mut self, request: &[u8]) -> Answer {
        let (native, wasm) = (self.0.answer(request), self.1.answer(request));
        let verb = Request::read(request).unwrap().verb;
        // Two compressors may pack the same bytes differently, and messages may be reworded.
        let is_same = match (&native, &wasm) {
            (Ok(native), Ok(wasm)) if verb == "kept" => {
                let read = |text| kept::read(str::from_utf8(text).unwrap());
                read(native) == read(wasm)
            }
            _ => native.as_ref().ok() == wasm.as_ref().ok(),
        };
        assert!(is_same, "the module differs in `{verb}`: {ADVICE}");
        native
    }
}

fn open(bundle: &str) -> Page<Both> {
    Page::open(Both(None, Wasm::new()), bundle, "")
}

/// A snapshot has the time to the T-state, and all of the memory and the chips.
fn compare_all(page: &mut Page<Both>) {
    let outputs = ["snapshot", "picture colour", "sound", "status", "kept true"];
    for request in outputs {
        page.ask(request);
    }
}

#[test]
fn casse_code_runs_the_same() {
    let mut page = open(&bundle_of_games());
    page.until("Devine la");
    page.turns(30);
    page.ask("click 300 130");
    page.until("Je devine");
    page.turns(60);
    page.ask("text\nj");
    page.until("Annuler");
    page.ask("text\ni\n");
    page.turns(100);
    compare_all(&mut page);
    page.ask("down Rewind");
    page.turns(6);
    page.ask("picture green");
    compare_all(&mut page);
}

#[test]
fn sound_graphics_arithmetic_and_the_disc_are_the_same() {
    let listing = r#"
10 MODE 0:OPENOUT"n":PRINT#9,SQR(2);RND;TIME:CLOSEOUT
20 ENV 1,15,-1,2:ENT -1,3,2,1:SOUND 1,200,90,15,1,1:SOUND 4,0,90,9,0,0,7
30 FOR i=1 TO 12:DRAW 300+300*SIN(i),200+200*COS(i*i),i:NEXT
40 OUT &BC00,2:OUT &BD00,44:INPUT"go";a$:PRINT a$;"!""#;
    let mut page = open(&bundle_of_listing(listing));
    page.until("go?");
    assert!(page.ask("sound").iter().any(|&it| it != 0));
    for request in [
        "down KeyQ\na",
        "up KeyQ",
        "down CpcB",
        "up CpcB",
        "paste\nC\n",
    ] {
        page.ask(request);
    }
    page.until("abC!");
    compare_all(&mut page);
    page.ask("disc");
}

#[test]
fn a_tape_and_a_snapshot_run_the_same() {
    let mut page = open(&bundle_of_tape("10 PRINT 6*7"));
    page.until(" 42");
    compare_all(&mut page);
    page.ask("tape");

    let snapshot = std::fs::read("tests/stored/0.2.0/busy.sna").unwrap();
    let mut page = open(&bundle_of_file("6128", "busy.sna", &snapshot));
    page.turns(50);
    compare_all(&mut page);
}

/// With interrupts off, nothing ends a run of the shortest instructions before its own limit.
#[test]
fn the_longest_run_fits_a_browsers_stack() {
    let listing = "10 MEMORY &FFF:POKE &1000,&F3:POKE &9000,&C3:POKE &9002,&10:CALL &1000";
    let mut page = open(&bundle_of_listing(listing));
    page.turns(20);
    compare_all(&mut page);
}

#[test]
fn it_is_small_and_holds_no_rom_no_game_and_no_path() {
    assert!(MODULE.len() < 400_000, "{}", MODULE.len());
    let bytes = module_bytes();
    let holds = |part: &[u8]| bytes.windows(part.len()).any(|it| it == part);
    let systems = Model::ALL.map(|model| &free_system_rom(model)[..]);
    for rom in systems.into_iter().chain([&FREE_DISC_ROM[..]]) {
        let is_code = |piece: &&[u8]| piece.iter().collect::<BTreeSet<_>>().len() > 24;
        let pieces: Vec<_> = rom.chunks(64).filter(is_code).step_by(50).collect();
        assert!(!pieces.is_empty() && !pieces.into_iter().any(holds));
    }
    for text in ["Je devine", "Hauteur", ".cargo", "/home/", "/Users/"] {
        assert!(!holds(text.as_bytes()), "{text}");
    }
    assert!(holds(b"nothing is open"));
}
