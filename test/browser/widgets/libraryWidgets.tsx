import * as Headless from "@headlessui/react";
import * as Mui from "@mui/material";
import { DatePicker, LocalizationProvider } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { InputMask } from "@react-input/mask";
import { EditorContent, useEditor } from "@tiptap/react";
import { StarterKit } from "@tiptap/starter-kit";
import * as Ant from "antd";
import dayjs from "dayjs";
import * as Radix from "radix-ui";
import { useMemo, useState } from "react";
import { IMaskInput } from "react-imask";
import { FRUITS } from "./controlled.tsx";

// Each function takes the library's props, and makes a widget for `mountWidget`.

const BOX = { display: "block", width: 20, height: 20 };

export const antSelect =
  ({ names = FRUITS, ...props } = {}) =>
  ({ tool, value, set }) => {
    // The values say nothing of the labels, and the search goes by the values unless told otherwise.
    const options = names.map((label, index) => ({ label, value: index }));
    const many = Array.isArray(value);
    return (
      <div ref={tool} style={{ width: 300 }}>
        <Ant.Select
          style={{ width: "100%" }}
          placeholder="Choose"
          options={options}
          mode={many ? "multiple" : undefined}
          value={many ? value.map((it) => names.indexOf(it)) : value && names.indexOf(value)}
          onChange={(next) => set(many ? next.map((it) => names[it]) : names[next])}
          {...props}
        />
      </div>
    );
  };

export const AntSlider = ({ tool, value, set }) => (
  <div ref={tool} style={{ margin: 20 }}>
    <Ant.Slider value={value} onChange={set} step={5} />
  </div>
);

export const AntNumber = ({ tool, value, set }) => (
  <Ant.InputNumber ref={tool} value={value} onChange={set} max={10} />
);

export const AntDate = ({ tool, value, set }) => (
  <div ref={tool}>
    <Ant.DatePicker
      maxDate={dayjs("2030-01-01")}
      allowClear={false}
      value={dayjs(value)}
      onChange={(_, text) => set(text)}
    />
  </div>
);

export const muiSelect =
  ({ onInput = false, ...props } = {}) =>
  ({ tool, value, set }) => (
    <Mui.Select
      {...{ [onInput ? "inputRef" : "ref"]: tool }}
      multiple={Array.isArray(value)}
      value={value}
      onChange={({ target }) => set(target.value)}
      {...props}
    >
      {FRUITS.map((name) => (
        <Mui.MenuItem key={name} value={name}>
          {name}
        </Mui.MenuItem>
      ))}
    </Mui.Select>
  );

export const muiAutocomplete =
  ({ onInput = false, ...props } = {}) =>
  ({ tool, value, set }) => (
    <Mui.Autocomplete
      ref={onInput ? undefined : tool}
      options={FRUITS}
      multiple={Array.isArray(value)}
      value={value}
      onChange={(_, next) => set(next)}
      renderInput={(params) => (
        <Mui.TextField {...params} label="Fruit" inputRef={onInput ? tool : undefined} />
      )}
      {...props}
    />
  );

/** Its options come from a server, after something is typed. */
export function MuiSearch({ tool, value, set }) {
  const [options, setOptions] = useState([]);
  const search = (_, text) =>
    setTimeout(() => setOptions(FRUITS.filter((it) => text && it.startsWith(text))), 400);
  return (
    <Mui.Autocomplete
      ref={tool}
      options={options}
      value={value}
      onChange={(_, next) => set(next)}
      onInputChange={search}
      renderInput={(params) => <Mui.TextField {...params} label="Fruit" />}
    />
  );
}

export const MuiSlider = ({ tool, value, set }) => (
  <Mui.Slider
    ref={tool}
    sx={{ m: 3, width: 300 }}
    step={5}
    value={value}
    onChange={(_, next) => set(next)}
  />
);

export const MuiSwitch = ({ tool, value, set }) => (
  <Mui.Switch ref={tool} checked={value} onChange={(_, next) => set(next)} />
);

export const muiDate =
  ({ onInput = false, Picker = DatePicker, stored = "YYYY-MM-DD", ...props } = {}) =>
  ({ tool, value, set }) => (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <Picker
        {...{ [onInput ? "inputRef" : "ref"]: tool }}
        label="Due"
        value={useDay(value)}
        onChange={(next) => set(next?.isValid() ? next.format(stored) : null)}
        {...props}
      />
    </LocalizationProvider>
  );

function useDay(text) {
  return useMemo(() => (text ? dayjs(text) : null), [text]);
}

export const headlessListbox =
  ({ label } = {}) =>
  ({ tool, value, set }) => (
    <Headless.Listbox value={value} onChange={set} multiple={Array.isArray(value)}>
      <Headless.ListboxButton ref={tool}>{label ?? String(value)}</Headless.ListboxButton>
      <Headless.ListboxOptions anchor="bottom">
        {FRUITS.map((name) => (
          <Headless.ListboxOption key={name} value={name}>
            {name}
          </Headless.ListboxOption>
        ))}
      </Headless.ListboxOptions>
    </Headless.Listbox>
  );

export const HeadlessCombobox = ({ tool, value, set }) => (
  <Headless.Combobox value={value} onChange={set}>
    <Headless.ComboboxInput ref={tool} aria-label="Fruit" />
    <Headless.ComboboxOptions>
      {FRUITS.map((name) => (
        <Headless.ComboboxOption key={name} value={name}>
          {name}
        </Headless.ComboboxOption>
      ))}
    </Headless.ComboboxOptions>
  </Headless.Combobox>
);

export const RadixSelect = ({ tool, value, set }) => (
  <Radix.Select.Root value={value} onValueChange={set}>
    <Radix.Select.Trigger ref={tool}>
      <Radix.Select.Value />
      <Radix.Select.Icon />
    </Radix.Select.Trigger>
    <Radix.Select.Portal>
      <Radix.Select.Content>
        <Radix.Select.Viewport>
          {FRUITS.map((name) => (
            <Radix.Select.Item key={name} value={name}>
              <Radix.Select.ItemText>{name}</Radix.Select.ItemText>
            </Radix.Select.Item>
          ))}
        </Radix.Select.Viewport>
      </Radix.Select.Content>
    </Radix.Select.Portal>
  </Radix.Select.Root>
);

export const radixSlider =
  (props = {}) =>
  ({ tool, value, set }) => (
    <form>
      <Radix.Slider.Root
        ref={value.length === 1 ? tool : undefined}
        style={{ ...BOX, position: "relative", width: 300 }}
        value={value}
        onValueChange={set}
        {...props}
      >
        <Radix.Slider.Thumb ref={value.length === 1 ? undefined : tool} style={BOX} />
        {value.length > 1 && <Radix.Slider.Thumb style={BOX} />}
      </Radix.Slider.Root>
    </form>
  );

export const radixToggle =
  ({ Root }) =>
  ({ tool, value, set }) => {
    return (
      <form>
        <Root ref={tool} style={BOX} checked={value} onCheckedChange={set} />
      </form>
    );
  };

export const imask =
  (mask) =>
  ({ tool, value, set }) => <IMaskInput inputRef={tool} mask={mask} value={value} onAccept={set} />;

export const inputMask =
  (mask) =>
  ({ tool, value, set }) => (
    <InputMask
      ref={tool}
      mask={mask.replaceAll("0", "_")}
      replacement={{ _: /\d/ }}
      value={value}
      onChange={({ target }) => set(target.value)}
    />
  );

export function Tiptap({ tool, value, set }) {
  const editor = useEditor({
    extensions: [StarterKit],
    content: value,
    onUpdate: (update) => set(update.editor.getHTML()),
  });
  return <EditorContent ref={tool} editor={editor} />;
}
