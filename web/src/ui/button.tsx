import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./icon";

interface Props {
  children?: ComponentChildren;
  icon?: IconName;
  /** The name of a button that shows an icon alone. */
  label?: string;
  look?: "primary" | "quiet";
  pressed?: boolean;
  /** Unlike `disabled`, this lets a button keep the keyboard's focus. */
  unavailable?: boolean;
  /** Without it, the button submits its form. */
  onClick?: () => void;
}

export function Button({
  children,
  icon,
  label,
  look,
  pressed,
  unavailable,
  onClick,
}: Props): JSX.Element {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${look ?? ""} ${label ? "round" : ""}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      aria-disabled={unavailable}
      onClick={unavailable ? undefined : onClick}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
