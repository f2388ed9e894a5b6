// Sees when several gestures have only set one field: by an option of a custom select, or by a day of a calendar.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { recording } = bu;
  const { ancestry, closest, contains, isPainted } = bu.widgets;
  const { daysIn, isCalendar, titleOf } = bu.calendars;
  const CHOOSER = "[role=combobox], [aria-haspopup=listbox], [aria-autocomplete=list], [aria-autocomplete=both]";
  const LARGEST_CALENDAR = 2000;
  /** The select that is open, and the calendar: each with the gesture that opened it. */
  let select = null;
  let calendar = null;

  const ask = (name, ...args) => bu.entryStep(select.key, name, ...args);
  const valuesIn = (state) => [state.text, ...(state.shown ?? [])].flatMap((text) => [text, ...text.split(", ")]);

  function followSelect(gesture, element) {
    const state = select && ask("state");
    const options = state?.sure ? state.options : [];
    const pressed = options.find((_, index) => contains(bu.entryPart(select.key, "option", index), element));
    if (!pressed && !(state && (state.popup || state.expanded || contains(select.element, element)) && ask("relation", element))) {
      const field = bu.fieldFor(recording.controlIn(recording.kept, element) ?? element);
      const isChooser = field.localName !== "select" && closest(field, CHOOSER);
      select = isChooser ? { key: bu.beginEntry(field, true).key, first: gesture, element: field } : null;
      return null;
    }
    if (!pressed && gesture.kind !== "press_key") return null;
    const { key, first } = select;
    const held = valuesIn(state);
    return () => {
      const now = bu.entryStep(key, "state");
      const isChosen = (option) => !option.link && valuesIn(now).includes(option.label) && (pressed || !held.includes(option.label));
      const chosen = now && (pressed ? [pressed] : options).find(isChosen);
      if (!chosen) return null;
      const ticked = now.options.filter((option) => option.multiple && option.selected && valuesIn(now).includes(option.label));
      const labels = [...(bu.entryStep(key, "otherChips", [chosen.label]) ?? []), ...ticked.map(({ label }) => label), chosen.label];
      const { target, node, spot, serial } = first;
      return { kind: "select", value: [...new Set(labels)].join("\n"), target, node, spot, since: serial };
    };
  }

  function followCalendar(gesture, element, previous) {
    const isLayer = (at) => /absolute|fixed/.test(getComputedStyle(at).position) && at.querySelectorAll("*").length < LARGEST_CALENDAR;
    const layer = gesture.kind === "click" && ancestry(element).find((at) => isLayer(at) && isCalendar([at]));
    if (!layer) {
      // The lists of months and years take the calendar's place.
      if (calendar && !contains(calendar.layer, element)) calendar = null;
      return null;
    }
    if (!calendar) {
      const fields = [...document.querySelectorAll("input")].filter((field) => isPainted(field) && !contains(layer, field));
      const first = /^(click|type)$/.test(previous?.kind) && !previous.since ? previous : gesture;
      calendar = { first, values: new Map(fields.map((field) => [field, field.value])) };
    }
    calendar.layer = layer;
    const day = daysIn([layer]).findIndex((at) => contains(at, element) || at.parentElement === element && element.childElementCount < 4) + 1;
    if (day) Object.assign(calendar, { day, month: titleOf([layer]) });
    const { first, values, month } = calendar;
    const picked = calendar.day;
    return () => {
      const changed = [...values.keys()].filter((field) => field.value !== values.get(field));
      const [field] = changed;
      if (changed.length !== 1 || !bu.idOf(field)) return null;
      const date = field.readOnly ? { month, day: picked } : {};
      return { kind: "type", value: field.value, ...recording.aimAt(field), ...date, since: first.serial };
    };
  }

  /** Returns a function that gives what the gesture has turned out to be, if it may complete a choice. */
  recording.followChoice = (gesture, element, previous) => {
    const [date, option] = [followCalendar(gesture, element, previous), followSelect(gesture, element)];
    return date ?? option;
  };
})();
