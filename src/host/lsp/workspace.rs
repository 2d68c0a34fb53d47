//! The texts that the editor has open, and what is known of the programs that they are part of.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::{Value, json};

use super::place;
use crate::basic::Version;
use crate::drive::Model;
use crate::host::launch;
use crate::project::listing::Compiled;
use crate::project::{self, AssemblySource, MANIFEST_NAME, Messages, Project, Purpose, Settings};
use crate::source::{self, Diagnostic, Files, OpenFile, Severity, SourceFile};

struct Document {
    uri: String,
    text: String,
}

/// What comes of one project, or of one listing that is in none.
#[derive(Default)]
struct Analysis {
    /// Every file that was asked for.
    inputs: BTreeSet<PathBuf>,
    programs: Vec<Compiled>,
    assemblies: Vec<AssemblySource>,
    diagnostics: Vec<Diagnostic>,
}

pub(super) struct Workspace<'a> {
    host: &'a dyn Files,
    version: Version,
    /// Here and below, paths are [identities](Files::identity).
    documents: BTreeMap<PathBuf, Document>,
    /// By the manifest or the top listing.
    analyses: BTreeMap<PathBuf, Analysis>,
    /// The URIs of the files whose last diagnostics were not empty.
    marked: BTreeSet<String>,
}

/// One listing's file, with the programs that hold it.
pub(super) struct View<'a> {
    workspace: &'a Workspace<'a>,
    analysis: &'a Analysis,
    pub file: &'a Arc<SourceFile>,
    /// There is at least one. An included file can have several.
    pub programs: Vec<&'a Compiled>,
}

/// The editor's texts in front of the host's files.
struct Overlay<'a> {
    workspace: &'a Workspace<'a>,
    asked: Mutex<BTreeSet<PathBuf>>,
}

impl Files for Overlay<'_> {
    fn open(&self, path: &Path) -> io::Result<OpenFile<'_>> {
        let identity = self.identity(path);
        let document = self.workspace.documents.get(&identity);
        self.asked
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(identity);
        match document {
            Some(Document { text, .. }) => Ok(OpenFile {
                reader: Box::new(text.as_bytes()),
                size: Some(text.len() as u64),
                is_on_host: false,
            }),
            // A relative name can only come from an unsaved text, and `-` would be the editor's own pipe.
            None if path.is_relative() => Err(io::ErrorKind::NotFound.into()),
            None => self.workspace.host.open(path),
        }
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.workspace.host.identity(path)
    }
}

impl<'a> Workspace<'a> {
    pub fn new(host: &'a dyn Files, version: Version) -> Self {
        Self {
            host,
            version,
            documents: BTreeMap::new(),
            analyses: BTreeMap::new(),
            marked: BTreeSet::new(),
        }
    }

    fn key(&self, uri: &str) -> PathBuf {
        self.host.identity(&place::path_of(uri))
    }

    fn key_of(&self, file: &SourceFile) -> PathBuf {
        self.host.identity(Path::new(&*file.name))
    }

    fn uri(&self, key: &Path) -> String {
        self.documents
            .get(key)
            .map_or_else(|| place::uri_of(key), |it| it.uri.clone())
    }

    pub fn change(&mut self, uri: &str, text: &str) -> Vec<Value> {
        let (key, uri, text) = (self.key(uri), uri.into(), text.into());
        self.documents.insert(key.clone(), Document { uri, text });
        self.refresh(Some(&key))
    }

    pub fn close(&mut self, uri: &str) -> Vec<Value> {
        let key = self.key(uri);
        self.documents.remove(&key);
        self.refresh(Some(&key))
    }

    /// Works out again what depends on one file, or else all. Returns the diagnostics to publish.
    pub fn refresh(&mut self, changed: Option<&Path>) -> Vec<Value> {
        let mut earlier = std::mem::take(&mut self.analyses);
        earlier.retain(|_, analysis| changed.is_some_and(|it| !analysis.inputs.contains(it)));
        let mut analyses: BTreeMap<PathBuf, Analysis> = BTreeMap::new();
        for key in self.documents.keys() {
            let manifests = key
                .ancestors()
                .skip(1)
                .map(|folder| folder.join(MANIFEST_NAME));
            let mut manifests = manifests.filter(|it| it.is_absolute());
            let manifest =
                manifests.find(|it| self.documents.contains_key(it) || self.host.open(it).is_ok());
            for root in manifest.into_iter().chain([key.clone()]) {
                if !analyses.contains_key(&root)
                    && !analyses.values().any(|it| it.inputs.contains(key))
                {
                    let analysis = earlier.remove(&root).unwrap_or_else(|| self.analyse(&root));
                    // A listing that this one includes is no program by itself.
                    analyses.retain(|other, _| !analysis.inputs.contains(other));
                    analyses.insert(root, analysis);
                }
            }
        }
        self.analyses = analyses;
        self.publish(changed)
    }

    fn analyse(&self, root: &Path) -> Analysis {
        let files = Overlay {
            workspace: self,
            asked: Mutex::default(),
        };
        let (mut analysis, mut messages) = (Analysis::default(), Messages::default());
        let project = if project::is_assembly(root) {
            project::assembly::assemble(&files, root, &[], &mut messages).map(|_| None)
        } else {
            Project::named_listing(&files, root, &mut messages).map(Some)
        };
        let error = match project {
            Ok(Some(project)) => {
                let version = launch::project_model(&project).map_or(self.version, Model::basic);
                let attempt =
                    project.attempt(&files, Settings::new(version, Purpose::Lint), &mut messages);
                (analysis.programs, analysis.assemblies) =
                    (attempt.built.programs, attempt.built.assemblies);
                attempt.error
            }
            other => other.err(),
        };
        analysis.diagnostics = messages.diagnostics().cloned().collect();
        if let Some(error) = error.filter(|it| !matches!(it, project::Error::Refused(_))) {
            let finding = Severity::Refusal.of("file", 0..0, error.to_string());
            analysis
                .diagnostics
                .push(finding.in_file(&SourceFile::new(source::shown(root), "")));
        }
        analysis.inputs = files
            .asked
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        analysis
    }

    /// For every file that has diagnostics or has just lost them, and for the one that has changed.
    fn publish(&mut self, changed: Option<&Path>) -> Vec<Value> {
        let mut by_uri: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        let all: Vec<&Diagnostic> = self
            .analyses
            .values()
            .flat_map(|it| &it.diagnostics)
            .collect();
        for of_file in all.chunk_by(|one, other| Arc::ptr_eq(&one.file, &other.file)) {
            let list = by_uri
                .entry(self.uri(&self.key_of(&of_file[0].file)))
                .or_default();
            // A file that two programs include is judged twice.
            let earlier = list.len();
            for value in of_file.iter().map(|it| diagnostic(it)) {
                if !list[..earlier].contains(&value) {
                    list.push(value);
                }
            }
        }
        let cleared = std::mem::replace(&mut self.marked, by_uri.keys().cloned().collect());
        let open = changed
            .filter(|it| self.documents.contains_key(*it))
            .map(|it| self.uri(it));
        for uri in cleared.into_iter().chain(open) {
            by_uri.entry(uri).or_default();
        }
        by_uri
            .into_iter()
            .map(|(uri, list)| json!({"uri": uri, "diagnostics": list}))
            .collect()
    }

    /// None unless the file is a listing.
    pub fn view(&self, uri: &str) -> Option<View<'_>> {
        let key = self.key(uri);
        let analysis = self.analyses.values().find(|it| it.inputs.contains(&key))?;
        let own_file =
            |program: &'_ Compiled| program.files.iter().position(|it| self.key_of(it) == key);
        let programs: Vec<&Compiled> = analysis
            .programs
            .iter()
            .filter(|it| it.is_text() && own_file(it).is_some())
            .collect();
        let first = *programs.first()?;
        Some(View {
            workspace: self,
            analysis,
            file: &first.files[own_file(first)?],
            programs,
        })
    }
}

pub(super) fn diagnostic(Diagnostic { file, finding }: &Diagnostic) -> Value {
    const ERROR: u8 = 1;
    const WARNING: u8 = 2;
    let help = finding.help.as_ref().map(|help| format!("\n{help}"));
    json!({
        "range": place::range(file, &file.trimmed(finding.span.clone())),
        "severity": if finding.is_error() { ERROR } else { WARNING },
        "code": finding.code,
        "source": "gavial",
        "message": finding.message.clone() + &help.unwrap_or_default(),
    })
}

impl View<'_> {
    pub fn program(&self) -> &Compiled {
        self.programs[0]
    }

    pub fn is_own(&self, file: &SourceFile) -> bool {
        file.name == self.file.name
    }

    pub fn uri(&self, file: &SourceFile) -> String {
        self.workspace.uri(&self.workspace.key_of(file))
    }

    pub fn assemblies(&self) -> &[AssemblySource] {
        &self.analysis.assemblies
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.analysis
            .diagnostics
            .iter()
            .filter(|it| self.is_own(&it.file))
    }

    /// Where a request's position is in the file.
    pub fn cursor(&self, parameters: &Value) -> usize {
        place::offset(self.file, &parameters["position"])
    }
}
