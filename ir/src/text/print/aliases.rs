//! Choosing the aliases, such as `#loc3` and `#map`, in MLIR's order.

use cranelift_entity::SecondaryMap;

use super::format::print_instance;
use super::sink::ValueSink;
use crate::{Attr, AttrKind, Context, ElementType, Instance, Loc, LocKind, Type, TypeKind};

/// The attributes that MLIR itself gives an alias: the start of their text, and the alias's name.
const BUILTIN_RULES: [(&str, &str); 3] =
    [("affine_map<", "map"), ("affine_set<", "set"), ("distinct[", "distinct")];

/// Something that has an alias.
#[derive(Clone, Copy)]
pub(super) enum Item {
    Attr(Attr),
    Loc(Loc),
}

/// What is known of a type, an attribute or a location.
#[derive(Clone, Copy, Default)]
struct Mark {
    is_visited: bool,
    /// Whether its alias must be defined before the module. Only those of ops' locations can wait.
    is_early: bool,
    /// Zero if it neither has nor holds an alias; else more than that of anything that it holds.
    depth: u16,
    /// One more than the index of its alias's name, or zero.
    name: u16,
    suffix: u32,
}

/// The aliases of one printing. The default has none.
#[derive(Default)]
pub(super) struct Aliases {
    /// Sorted by name, which orders the definitions of equal depth.
    rules: Vec<(String, String)>,
    loc_name: u16,
    types: SecondaryMap<Type, Mark>,
    attrs: SecondaryMap<Attr, Mark>,
    locs: SecondaryMap<Loc, Mark>,
    items: Vec<Item>,
}

impl Aliases {
    /// Takes the dialects' rules: the start of an attribute's text, and its alias's name.
    pub(super) fn new(mut rules: Vec<(String, String)>) -> Self {
        rules.extend(
            BUILTIN_RULES.iter().chain(&[("loc(", "loc")]).map(|&(start, name)| (start.into(), name.into())),
        );
        rules.sort_by(|a, b| a.1.cmp(&b.1));
        let mut aliases = Self { rules, ..Self::default() };
        aliases.loc_name = aliases.name_for("loc(");
        aliases
    }

    fn name_for(&self, text: &str) -> u16 {
        let Some((_, name)) = self.rules.iter().find(|(start, _)| text.starts_with(start.as_str())) else {
            return 0;
        };
        self.rules.iter().position(|rule| rule.1 == *name).map_or(0, |index| index as u16 + 1)
    }

    /// Notes a use of `ty`, and returns its depth.
    #[inline]
    pub(super) fn visit_type(&mut self, cx: &Context, ty: Type) -> u16 {
        if !self.types[ty].is_visited {
            let depth = above(self.visit_parts_of_type(cx, ty));
            self.types[ty] = Mark { is_visited: true, depth, ..Mark::default() };
        }
        self.types[ty].depth
    }

    fn visit_parts_of_type(&mut self, cx: &Context, ty: Type) -> u16 {
        match cx.type_kind(ty) {
            TypeKind::Function { inputs, results } => {
                self.visit_types(cx, inputs).max(self.visit_types(cx, results))
            }
            TypeKind::Declared(instance) => self.visit_parameters(cx, instance),
            TypeKind::Tuple(types) => self.visit_types(cx, types),
            TypeKind::Tensor(tensor) => {
                let element =
                    if let ElementType::Other(ty) = tensor.element() { self.visit_type(cx, ty) } else { 0 };
                element.max(self.visit_attrs(cx, tensor.encoding()))
            }
            TypeKind::MemRef { element, layout, space, .. } => {
                self.visit_type(cx, element).max(self.visit_attrs(cx, layout.into_iter().chain(space)))
            }
            _ => 0,
        }
    }

    /// Only the format knows which parameters it prints in a way that an alias can stand for.
    fn visit_parameters(&mut self, cx: &Context, instance: Instance<'_>) -> u16 {
        let mut parts = Parts { aliases: self, cx, deepest: 0 };
        print_instance(cx, &mut parts, instance);
        parts.deepest
    }

    fn visit_types(&mut self, cx: &Context, types: &[Type]) -> u16 {
        types.iter().map(|&ty| self.visit_type(cx, ty)).max().unwrap_or(0)
    }

    fn visit_attrs(&mut self, cx: &Context, attrs: impl IntoIterator<Item = Attr>) -> u16 {
        attrs.into_iter().map(|attr| self.visit_attr(cx, attr)).max().unwrap_or(0)
    }

    /// Notes a use of `attr`, and returns its depth.
    #[inline]
    pub(super) fn visit_attr(&mut self, cx: &Context, attr: Attr) -> u16 {
        if !self.attrs[attr].is_visited {
            self.attrs[attr] = self.mark_attr(cx, attr);
        }
        self.attrs[attr].depth
    }

    fn mark_attr(&mut self, cx: &Context, attr: Attr) -> Mark {
        let name = match cx.attr_kind(attr) {
            AttrKind::Opaque(text) => self.name_for(text),
            AttrKind::Declared(_) => self.name_for(&cx.display(attr)),
            _ => 0,
        };
        if name != 0 {
            self.items.push(Item::Attr(attr));
        }
        let depth = match cx.attr_kind(attr) {
            AttrKind::Declared(instance) => above(self.visit_parameters(cx, instance)),
            AttrKind::Loc(loc) => self.visit_loc(cx, loc, true),
            AttrKind::Array(items) => above(self.visit_attrs(cx, items.iter().copied())),
            AttrKind::Dict(entries) => above(self.visit_attrs(cx, entries.iter().map(|entry| entry.value))),
            AttrKind::Type(ty) | AttrKind::Dense { ty, .. } | AttrKind::DenseResource { ty, .. } => {
                above(self.visit_type(cx, ty))
            }
            _ => 0,
        };
        Mark { is_visited: true, is_early: true, depth: depth.max((name != 0).into()), name, suffix: 0 }
    }

    /// Notes a use of `loc`, and returns its depth.
    pub(super) fn visit_loc(&mut self, cx: &Context, loc: Loc, is_early: bool) -> u16 {
        let mark = self.locs[loc];
        if mark.is_visited && (mark.is_early || !is_early) {
            return mark.depth;
        }
        if !mark.is_visited {
            self.items.push(Item::Loc(loc));
        }
        let deepest_part = match cx.loc_kind(loc) {
            LocKind::Name { child, .. } if child != Loc::UNKNOWN => self.visit_loc(cx, child, is_early),
            LocKind::CallSite { callee, caller } => {
                self.visit_loc(cx, callee, is_early).max(self.visit_loc(cx, caller, is_early))
            }
            LocKind::Fused { metadata, parts } => {
                let metadata = self.visit_attrs(cx, metadata);
                parts.iter().map(|&part| self.visit_loc(cx, part, is_early)).fold(metadata, u16::max)
            }
            _ => 0,
        };
        let depth = deepest_part.saturating_add(1);
        self.locs[loc] = Mark { is_visited: true, is_early, depth, name: self.loc_name, suffix: 0 };
        depth
    }

    /// Orders and numbers the aliases, after all uses have been visited.
    pub(super) fn number(&mut self) {
        let mut items = std::mem::take(&mut self.items);
        items.sort_by_cached_key(|&item| (self.mark(item).depth, self.mark(item).name));
        let mut counts = vec![0; self.rules.len() + 1];
        for &item in &items {
            let mark = match item {
                Item::Attr(attr) => &mut self.attrs[attr],
                Item::Loc(loc) => &mut self.locs[loc],
            };
            mark.suffix = counts[usize::from(mark.name)];
            counts[usize::from(mark.name)] += 1;
        }
        self.items = items;
    }

    #[inline]
    fn mark(&self, item: Item) -> Mark {
        match item {
            Item::Attr(attr) => self.attrs[attr],
            Item::Loc(loc) => self.locs[loc],
        }
    }

    /// The name and the suffix of the alias of `item`, if it has one.
    #[inline]
    pub(super) fn get(&self, item: Item) -> Option<(&str, u32)> {
        let mark = self.mark(item);
        Some((&self.rules[usize::from(mark.name.checked_sub(1)?)].1, mark.suffix))
    }

    /// What is defined before the module, or after it.
    pub(super) fn definitions(&self, is_early: bool) -> impl Iterator<Item = Item> {
        self.items.iter().copied().filter(move |&item| self.mark(item).is_early == is_early)
    }
}

/// Visits what a format prints.
struct Parts<'a> {
    aliases: &'a mut Aliases,
    cx: &'a Context,
    deepest: u16,
}

impl ValueSink for Parts<'_> {
    fn text(&mut self, _: &str) {}

    fn name(&mut self, _: &str) {}

    fn ty(&mut self, ty: Type) {
        self.deepest = self.deepest.max(self.aliases.visit_type(self.cx, ty));
    }

    fn attr(&mut self, attr: Attr) {
        self.deepest = self.deepest.max(self.aliases.visit_attr(self.cx, attr));
    }

    fn as_alias(&mut self, attr: Attr) -> bool {
        self.attr(attr);
        true
    }
}

/// The depth of something without an alias, given that of its deepest part.
fn above(depth: u16) -> u16 {
    if depth == 0 { 0 } else { depth.saturating_add(1) }
}
