//! The sizing guide's formulas, worked out as a reader would and held against `size`.

use serde_json::Value as Json;

use crate::project::Project;

/// What each term of a formula stands for.
type Terms<'a> = Vec<(&'a str, f64)>;

/// The right-hand sides of the formulas for normalized TPM: that for text, then that for images.
fn formulas(guide: &str) -> Vec<&str> {
    let formulas = guide
        .lines()
        .filter_map(|line| line.strip_prefix("1. **")?.split_once("** = "));
    formulas.map(|(_, formula)| formula).collect()
}

/// Works out a sum of products, innermost brackets first.
fn evaluate(formula: &str, terms: &Terms) -> f64 {
    if let Some((before, rest)) = formula.rsplit_once('(') {
        let (inside, after) = rest.split_once(')').unwrap();
        return evaluate(
            &format!("{before}{}{after}", evaluate(inside, terms)),
            terms,
        );
    }
    if let Some((left, right)) = formula.rsplit_once(" + ") {
        return evaluate(left, terms) + evaluate(right, terms);
    }
    if let Some((left, right)) = formula.rsplit_once(" − ") {
        return evaluate(left, terms) - evaluate(right, terms);
    }
    if let Some((left, right)) = formula.rsplit_once(" × ") {
        return evaluate(left, terms) * evaluate(right, terms);
    }

    let term = terms.iter().find(|(name, _)| *name == formula);
    term.map_or_else(|| formula.parse().expect(formula), |(_, value)| *value)
}

struct Shipped {
    project: Project,
    guide: String,
    collections: Json,
}

impl Shipped {
    fn build() -> Self {
        let project = Project::copy_of("");
        project.edit(
            "docs-src/catalog.yaml",
            "\ncollections:",
            "\noutputs: [json, guides]\ncollections:",
        );
        project.run("build").exits(0);
        Self {
            guide: project.read("generated/guide.en.md"),
            collections: project.catalog()["collections"].take(),
            project,
        }
    }

    fn figure(&self, collection: &str, model: &str, field: &str) -> f64 {
        self.collections[collection][model]["values"][field]
            .as_f64()
            .unwrap()
    }

    /// Takes normalized TPM through the guide's other two steps, and holds both against `size`.
    fn assert_sizes(&self, model: &str, normalized: f64, options: &str) {
        let figure = |field| self.figure("models", model, field);
        let (raw, increment) = (
            normalized / figure("input_tpm_per_ptu"),
            figure("global_increment"),
        );
        let ptu = ((raw / increment).ceil() * increment).max(figure("global_min"));

        let sized = self
            .project
            .ask(&format!("size {model} --deployment global {options}"));
        let sized = sized.exits(0).json();
        assert!(
            (sized["normalized_tpm"].as_f64().unwrap() - normalized).abs() < 1e-6,
            "{model}"
        );
        assert_eq!(sized["ptu"].as_f64(), Some(ptu), "{model}");
    }
}

#[test]
fn the_printed_formulas_give_what_size_gives() {
    const OPTIONS: &str = "--rpm 37 --prompt 9100 --response 230 --cache 25 --cache-write 12.5";
    let shipped = Shipped::build();
    let [text, image] = formulas(&shipped.guide)[..] else {
        panic!("the guide has two formulas");
    };
    let by_text_formula = |[input, cached, write, output]: [f64; 4]| {
        let terms = vec![
            ("RPM", 37.0),
            ("prompt", 9100.0),
            ("response", 230.0),
            ("cache share", 0.25),
            ("write share", 0.125),
            ("input weight", input),
            ("cached weight", cached),
            ("write weight", write),
            ("output weight", output),
        ];
        evaluate(text, &terms)
    };

    assert!(
        shipped
            .guide
            .contains("input weight is 1, the cached weight is 0 and the write weight is 1")
    );
    let ratio = shipped.figure("models", "gpt-5.2", "output_ratio");
    shipped.assert_sizes("gpt-5.2", by_text_formula([1.0, 0.0, 1.0, ratio]), OPTIONS);

    for context in ["short", "long"] {
        let weights = ["input", "cached_input", "cache_write_30m", "output"]
            .map(|class| shipped.figure("weights", "gpt-6-sol", &format!("{context}_{class}")));
        let options = format!("{OPTIONS} --context {context}");
        shipped.assert_sizes("gpt-6-sol", by_text_formula(weights), &options);
    }

    assert!(
        shipped
            .guide
            .contains("the image factor is 1.6 and the output factor is 3.75")
    );
    let terms = vec![
        ("RPM", 13.0),
        ("prompt", 900.0),
        ("image input", 1229.0),
        ("image output", 7024.0),
        ("image factor", 1.6),
        ("output factor", 3.75),
    ];
    let options = "--rpm 13 --prompt 900 --image-input 1229 --image-output 7024";
    shipped.assert_sizes("gpt-image-2", evaluate(image, &terms), options);

    // A translation has the same operations in the same order.
    let operations = |guide: &str| {
        formulas(guide)
            .concat()
            .replace(|c| !"()+−×1".contains(c), "")
    };
    for locale in ["es", "it", "pt-BR"] {
        let translated = shipped
            .project
            .read(&format!("generated/guide.{locale}.md"));
        assert_eq!(
            operations(&translated),
            operations(&shipped.guide),
            "{locale}"
        );
    }
}
