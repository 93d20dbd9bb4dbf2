// Takes away what iOS 15.0 or Chrome 94 lacks, of all that a page like ours might reach for.
{
  const lacks = (owner, names) => names.split(" ").forEach((name) => delete owner[name]);
  lacks(SubmitEvent.prototype, "submitter");
  lacks(HTMLFormElement.prototype, "requestSubmit");
  lacks(Array.prototype, "at findLast findLastIndex toReversed toSorted toSpliced with");
  lacks(String.prototype, "at isWellFormed toWellFormed");
  lacks(Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom");
  lacks(Iterator.prototype, "drop every filter find flatMap forEach map reduce some take toArray");
  lacks(Array, "fromAsync");
  lacks(Object, "hasOwn groupBy");
  lacks(Map, "groupBy");
  lacks(Promise, "try withResolvers");
  lacks(RegExp, "escape");
  lacks(URL, "canParse parse");
  lacks(URLSearchParams.prototype, "size");
  lacks(AbortSignal, "any timeout");
  lacks(AbortSignal.prototype, "reason throwIfAborted");
  lacks(Response, "json");
  lacks(Crypto.prototype, "randomUUID");
  lacks(Navigator.prototype, "locks userActivation vibrate wakeLock");
  lacks(Document, "parseHTMLUnsafe");
  lacks(Document.prototype, "startViewTransition");
  lacks(Element.prototype, "checkVisibility getHTML moveBefore role setHTMLUnsafe");
  lacks(HTMLElement.prototype, "inert popover showPopover hidePopover togglePopover");
  lacks(HTMLInputElement.prototype, "showPicker");
  lacks(HTMLDialogElement.prototype, "show showModal close");
  lacks(window, "BroadcastChannel Iterator navigation reportError requestIdleCallback scheduler structuredClone SubmitEvent");

  window.FormData = class extends FormData {
    constructor(form) {
      super(form);
    }
  };

  // A rule with a selector that a browser does not know is dropped whole.
  const prune = (holder) => {
    for (const [index, rule] of [...holder.cssRules].map((rule, index) => [index, rule]).reverse()) {
      if (/:has\(|:focus-visible/.test(rule.selectorText)) holder.deleteRule(index);
      else if (rule.cssRules) prune(rule);
    }
  };
  addEventListener("load", () => [...document.styleSheets].forEach(prune));
}
