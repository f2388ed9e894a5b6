// Sets a field of any kind for a generated `fill`. It yields the clicks and keys for Playwright to make, so that
// TypeScript and Python share it. What it knows of widgets is in the scripts of brow-use's own tools.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { contains, faceOf, isPainted, topmostAt } = bu.widgets;
  const { dateOf, means, monthOfTitle, spellings } = bu.values;
  const WAIT = { limit: 5000, timerMs: 800, requestMs: 5000, endless: [] };
  const LATE_MS = 5000;
  const LONGEST_TYPED = 80;
  const MOST_TURNS = 1000;
  bu.signs = () => ({});

  const click = (target) => ({ verb: "click", target });
  const press = (text) => ({ verb: "press", text });
  const fill = (target, text) => ({ verb: "fill", target, text });
  const folded = (text) => bu.squeeze(text).toLowerCase();
  const listed = (texts) => [...new Set(texts)].slice(0, 15).map((text) => `"${text}"`).join(", ") || "nothing";
  const valuesOf = (state) => [state.text, ...(state.shown ?? [])].filter(Boolean);
  const shows = (texts, label) => texts.some((text) => `, ${folded(text)}, `.includes(`, ${folded(label)}, `));

  function indexOf(label, labels) {
    return labels.includes(label) ? labels.indexOf(label) : labels.map(folded).indexOf(folded(label));
  }

  class Field {
    constructor(element, chooses) {
      const { key, kind, state } = bu.beginEntry(element, chooses);
      Object.assign(this, { element, key, kind, state, before: state, name: bu.nameOf(element) || "The field" });
    }

    step = (name, ...args) => bu.entryStep(this.key, name, ...args);
    part = (name, ...args) => bu.entryPart(this.key, name, ...args);
    labels = () => (this.state.options ?? []).map((option) => option.label);
    refusal = (asked) => new Error(`${this.name} did not take ${listed(asked)}: it shows ${listed(valuesOf(this.state))}.`);

    async look() {
      this.state = (await this.step("settle", WAIT)) ?? { ...this.state, isGone: true, popup: false, expanded: false };
    }

    /** Waits for what a widget shows late, such as a list that fades in. */
    async until(holds, ms = LATE_MS) {
      for (const end = performance.now() + ms; !holds() && !this.state.isGone && performance.now() < end; await this.look())
        await bu.sleep(20);
      return holds();
    }

    /** A value counts once the focus has left the field and its popup has closed. */
    async *leave() {
      if (this.state.popup && !this.state.focused && this.step("mayEscape")) yield press("Escape");
      this.step("blur");
      await this.look();
      if (this.state.popup || this.state.expanded) {
        this.step("pressOutside");
        await this.look();
      }
      if (this.state.popup && this.state.expanded && this.step("focus") && this.step("mayEscape")) {
        yield press("Escape");
        this.step("blur");
        await this.look();
      }
    }

    async *open() {
      const { popup, expanded, options, sure } = this.state;
      if (this.kind === "list" || popup || expanded || (options?.length && sure)) return;
      // A widget may draw its chosen values over its face. A click at its end opens it.
      const face = this.part("face");
      face.scrollIntoView({ block: "nearest", behavior: "instant" });
      const { x, y, width, height } = face.getBoundingClientRect();
      const cover = topmostAt(x + width / 2, y + height / 2);
      const isOwn = cover && !contains(face, cover) && contains(bu.parentOf(face), cover);
      yield { ...click(face), ...(isOwn && { position: { x: width - 2, y: height / 2 } }) };
      await this.look();
      // A list that is searched may have no options before that.
      await this.until(() => this.labels().length || this.state.calendar, this.part("search") ? 300 : LATE_MS);
    }

    /** Looks among the options that are drawn, then those that a search finds, then through the whole list. */
    async *find(label) {
      const search = this.part("search");
      const seen = this.labels();
      for (const query of search ? new Set([label, label.split(" ")[0], ""]) : [""]) {
        if (indexOf(label, this.labels()) >= 0) return;
        if (search) {
          search.focus();
          // Backspace in an empty box would remove the last chosen value.
          if (search.value) yield* [press("ControlOrMeta+a"), ...(query ? [] : [press("Backspace")])];
          yield { verb: "type", text: query };
          await this.look();
          await this.until(() => this.labels().length, 1000);
        }
        for (let turn = 0; turn < MOST_TURNS && this.labels().length && indexOf(label, this.labels()) < 0; turn++) {
          seen.push(...this.labels());
          if (!this.step("scrollOptions", turn === 0) && turn) break;
          await this.look();
        }
      }
      if (await this.until(() => indexOf(label, this.labels()) >= 0, 1000)) return;
      yield* this.leave();
      throw new Error(`${this.name} has no option "${label}". It has: ${listed(seen)}.`);
    }

    async *pressOption(label) {
      this.part("option", indexOf(label, this.labels())).scrollIntoView({ block: "nearest" });
      await this.look(); // A virtual list draws its rows anew when it is scrolled.
      if (!(await this.until(() => indexOf(label, this.labels()) >= 0))) throw this.refusal([label]);
      yield click(this.part("option", indexOf(label, this.labels())));
      await this.look();
    }

    /** Makes these the only choices of a scripted list. */
    async *choose(labels) {
      const optionFor = (label) => this.state.options[indexOf(label, this.labels())];
      for (const label of labels) {
        const wasShown = this.kind !== "menu" && shows(this.state.shown ?? [], label);
        yield* this.open();
        // A click would take the value out of a multiple select.
        if (wasShown && (optionFor(label)?.selected ?? true)) continue;
        yield* this.find(label);
        if (optionFor(label).disabled) throw new Error(`The option "${label}" of ${this.name} is disabled.`);
        const mayTurnOff = wasShown || (optionFor(label).selected && optionFor(label).multiple);
        yield* this.pressOption(label);
        if (this.state.isGone) return;
        if (!mayTurnOff || shows(valuesOf(this.state), label)) continue;
        yield* this.open();
        if (optionFor(label)?.selected === false) yield* this.pressOption(label);
      }
      yield* this.removeOthers(labels);
      const now = valuesOf(this.state);
      const isMissing = (label) => !shows(now, label) && !this.step("hasAppeared", label);
      // A field may show a code or a count in the place of what was chosen.
      const hasNews = now.some((text) => !valuesOf(this.before).includes(text) && indexOf(text, labels) < 0);
      if (this.kind !== "menu" && !hasNews && labels.some(isMissing)) throw this.refusal(labels);
    }

    async *removeOthers(labels) {
      if (!labels.length) yield* this.open();
      const isOther = ({ label, selected, multiple }) =>
        selected && (multiple || labels.length !== 1) && indexOf(label, labels) < 0 && shows(valuesOf(this.state), label);
      for (const { label } of this.state.options.filter(isOther)) {
        yield* this.open();
        yield* this.pressOption(label);
      }
      for (let was; !labels.length && this.part("search") && `${this.state.shown}` !== was; await this.look()) {
        was = `${this.state.shown}`;
        this.part("search").focus();
        yield press("Backspace");
      }
      yield* this.leave();
      for (const label of (this.step("otherChips", labels) ?? []).filter((text) => this.before.shown.includes(text))) {
        if (this.part("remover", label)) yield click(this.part("remover", label));
        await this.look();
        yield* this.leave();
        if (this.state.shown.includes(label)) throw this.refusal(labels);
      }
    }

    /** The month that the open calendar shows, and by how many months the date lies after it. */
    monthsTo([year, month]) {
      const shown = monthOfTitle(this.step("calendarTitle") ?? "");
      return shown && { word: shown.word, distance: year * 12 + Number(month) - shown.count };
    }

    async *pickDate(asked) {
      yield* this.open();
      for (let last = Infinity, shown; (shown = this.monthsTo(dateOf(asked))); await this.look()) {
        const { distance, word } = shown;
        const arrows = this.step("countArrows", word);
        if (!distance) yield click(this.part("day", Number(dateOf(asked)[2])));
        if (!distance || arrows < 2 || Math.abs(distance) >= last) break;
        last = Math.abs(distance);
        // Of four arrows, the outer two turn by a year.
        const ofFour = distance > 0 ? (last < 12 ? 2 : 3) : last < 12 ? 1 : 0;
        yield click(this.part("arrow", word, arrows === 4 ? ofFour : arrows - (distance > 0 ? 1 : 2)));
      }
      await this.look();
      yield* this.leave();
      if (!valuesOf(this.state).some((value) => means(value, asked))) throw this.refusal([asked]);
    }

    /** Real keys reach masks and autocompletes. */
    async *write(text) {
      const field = this.part("field");
      const isTyped = /^(text|search|tel|textarea)$/.test(field.type) && text.length <= LONGEST_TYPED && !/\n/.test(text);
      if (field.value || !isTyped) yield fill(field, isTyped ? "" : text);
      this.step("focus");
      if (isTyped) yield { verb: "type", text };
      await this.look();
      // A picker may rewrite a date after each key.
      if (isTyped && dateOf(text) && !this.state.isGone && !means(this.state.text, text)) {
        yield fill(field, text);
        await this.look();
      }
    }

    async *enterLine(asked) {
      if (this.kind === "combobox" && !asked && !this.before.text) return yield* this.choose([]);
      this.step("focus"); // A mask may show its pattern only then.
      let hasCalendar = false;
      for (const text of this.element.type === "text" ? spellings(asked, this.step("formats")) : [asked]) {
        yield* this.write(text);
        const typed = this.state;
        const offer = typed.sure && !typed.calendar && typed.options[indexOf(asked, this.labels())];
        if (offer && !offer.link) return yield* this.choose([asked]);
        hasCalendar ||= typed.calendar && !!dateOf(asked);
        // A range is committed with its second half.
        if (typed.calendar && this.step("rangeSide") > 0) return yield press("Tab");
        const isMisread = hasCalendar && this.monthsTo(dateOf(asked))?.distance && !this.step("rangeSide");
        yield* this.leave();
        if (typed.calendar && !means(this.state.text, asked) && this.state.text === this.before.text) {
          // A picker with an OK button drops the text when it is left, and takes Enter for that button.
          yield* this.write(text);
          this.step("holdForm", true);
          yield press("Enter");
          await this.look();
          this.step("holdForm", false);
          yield* this.leave();
        }
        if (this.state.isGone || (means(this.state.text, asked) && !isMisread)) return;
        if (!typed.calendar && (this.kind === "combobox" || typed.sure)) return yield* this.choose([asked]);
        if (!this.state.text && this.step("hasAppeared", asked)) return; // A box for tags has made it one.
      }
      if (!hasCalendar) throw this.refusal([asked]);
      yield* this.pickDate(asked);
    }

    /** Pasting keeps a code editor from indenting and from closing brackets. */
    async *enterInEditor(asked) {
      this.step("focus");
      yield press("ControlOrMeta+a");
      if (!asked) yield press("Delete");
      else if (this.kind !== "code" || !this.step("paste", asked)) yield { verb: "insert", text: asked };
      await this.look();
      yield press("ControlOrMeta+a");
      this.state.text = this.kind === "code" ? this.step("copy") : this.state.text;
      if (bu.squeeze(this.state.text) !== bu.squeeze(asked)) throw this.refusal([asked]);
      yield press("ArrowRight");
      yield* this.leave();
    }

    async *enterSegments(asked) {
      const maximums = this.step("segments").map(({ max }) => max);
      const isPart = [(max) => max >= 2000, (max) => max === 12, (max) => max >= 28 && max <= 31];
      for (const [index, text] of (dateOf(asked) ?? [asked]).entries()) {
        if (dateOf(asked)) this.step("focusSegment", maximums.findIndex(isPart[index]));
        else this.step("focus");
        yield { verb: "type", text };
      }
      yield* this.leave();
    }

    async *slide(asked) {
      this.step("focus");
      for (const seen = new Set(); Number(this.state.text) !== Number(asked); await this.look()) {
        if (seen.has(this.state.text)) throw this.refusal([asked]);
        seen.add(this.state.text);
        yield press(Number(this.state.text) < Number(asked) ? "ArrowRight" : "ArrowLeft");
      }
    }
  }

  /** `value` is a state for one box, or the labels of those to tick among several. */
  async function* tick(boxes, value) {
    const names = boxes.map(bu.nameOf);
    const wanted = typeof value === "boolean" ? (value ? [0] : []) : [value].flat().map((label) => indexOf(label, names));
    if (wanted.includes(-1)) throw new Error(`There is no choice "${[value].flat()[wanted.indexOf(-1)]}". There are: ${listed(names)}.`);
    for (const [index, box] of boxes.entries()) {
      const isWanted = wanted.includes(index);
      if (bu.isChecked(box) === isWanted || (!isWanted && bu.roleOf(box) === "radio")) continue;
      box.scrollIntoView({ block: "center", behavior: "instant" });
      const { x, y, width, height } = box.getBoundingClientRect();
      const isReachable = contains(box, topmostAt(x + width / 2, y + height / 2));
      const field = new Field(box);
      yield click(isReachable ? box : ([...(box.labels ?? [])].find(isPainted) ?? faceOf(box)));
      await field.look();
      if (!field.state.isGone && field.state.text !== String(isWanted)) throw field.refusal([String(isWanted)]);
    }
  }

  async function* setField(elements, value) {
    if (/checkbox|radio$|switch/.test(bu.roleOf(elements[0]))) return yield* tick(elements, value);
    if (elements.length > 1) throw new Error(`The locator finds ${elements.length} fields, and not one.`);
    const texts = [value].flat().map(String);
    const element = bu.fieldFor(elements[0]);
    const select = [elements[0], element].find((found) => found.localName === "select");
    if (select) {
      const labels = [...select.options].map((option) => bu.squeeze(option.label));
      const values = [...select.options].map((option) => option.value);
      const indexes = texts.map((text) => (indexOf(text, labels) < 0 ? values.indexOf(text) : indexOf(text, labels)));
      if (!indexes.includes(-1)) return yield { verb: "select", target: select, indexes };
      // The widget that replaces a select may load options that it lacks.
      if (element === select) throw new Error(`${bu.nameOf(select)} has no option "${texts[indexes.indexOf(-1)]}". It has: ${listed(labels)}.`);
    }
    if (bu.isDisabled(element)) throw new Error(`${bu.nameOf(element) || "The field"} is disabled.`);
    const field = new Field(element, Array.isArray(value));
    if (field.kind === "slider") return yield* field.slide(texts[0]);
    if (field.kind === "segment") return yield* field.enterSegments(texts[0]);
    if (/rich|code/.test(field.kind) && !Array.isArray(value)) return yield* field.enterInEditor(texts[0]);
    const isTyped = /text|combobox/.test(field.kind) && !element.readOnly && !Array.isArray(value);
    if (isTyped) return yield* field.enterLine(texts[0]);
    if (element.readOnly && field.kind === "text" && !dateOf(texts[0])) throw new Error(`${field.name} is read-only.`);
    yield* field.open();
    yield* field.state.calendar && dateOf(texts[0]) ? field.pickDate(texts[0]) : field.choose(texts.filter(Boolean));
  }

  /** Each `next()` gives a step for Playwright, or null at the end. `target` is then the element of that step. */
  bu.setField = (elements, value) => {
    const steps = setField(elements, value);
    const run = {
      async next() {
        const { target, ...step } = (await steps.next()).value ?? {};
        run.target = target;
        return step.verb ? step : null;
      },
    };
    return run;
  };
})();
