// The small things that the rest of the panel is made of.

import type { ComponentChildren, VNode } from "preact";

import type { Cause, Verdict } from "../shared/events";
import { toneOf, VERDICT_WORDS } from "../shared/words";
import { useRequest } from "./channel";

export function classes(...names: (string | false)[]): string {
  return names.filter(Boolean).join(" ");
}

export function Icon({ name }: { name: string }): VNode {
  return <i class={classes(`codicon codicon-${name}`, name === "loading" && "spinning")} aria-hidden="true" />;
}

interface ButtonProps {
  label: string;
  icon?: string;
  hint?: string;
  look?: "primary" | "secondary" | "link";
  onClick: () => void;
}

export function Button({ label, icon, hint, look = "secondary", onClick }: ButtonProps): VNode {
  return (
    <button class={look} title={hint} onClick={onClick}>
      {icon && <Icon name={icon} />}
      <span>{label}</span>
    </button>
  );
}

export function IconButton({ label, icon, onClick }: ButtonProps & { icon: string }): VNode {
  return (
    <button class="icon" title={label} aria-label={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

export function Badge({ verdict, stale = false }: { verdict: Verdict; stale?: boolean }): VNode {
  const words = VERDICT_WORDS[verdict] + (stale ? ", before the last change" : "");
  return (
    <span class={classes("badge", stale ? "plain stale" : toneOf(verdict))} title={words} aria-label={words}>
      {verdict}
    </span>
  );
}

export function CauseLink({ cause }: { cause: Cause }): VNode {
  const request = useRequest();
  return (
    <button
      class="cause"
      title={`Go to ${cause.file}:${cause.line}:${cause.column}`}
      onClick={() => {
        request({ kind: "open-cause", cause });
      }}
    >
      <Icon name="target" />
      <span>
        <b>Line {cause.line}</b> {cause.message}
      </span>
    </button>
  );
}

interface SectionProps {
  title: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, actions, children }: SectionProps): VNode {
  return (
    <div class="section" role="group" aria-label={title}>
      <div class="label">
        <span>{title}</span>
        {actions}
      </div>
      {children}
    </div>
  );
}
