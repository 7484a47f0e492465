// Tells a prompt that asks for something new from one that only keeps the work going.

// Words that agree, urge on, greet or thank, and those that pad such phrases.
const ASSENT = words(
  `y yes yep yeah yup ya ok okay k kk sure fine right alright correct exactly agreed approved lgtm
  good great nice cool perfect awesome excellent brilliant lovely sounds looks makes sense well done
  go on ahead for continue proceed resume carry keep going do it that this so please pls plz let's
  lets now next and then with from there where left off we you i me to a the is it's that's thats
  all very much lot many thanks thank thx ty cheers bye goodbye see later tomorrow today night have
  day hi hello hey morning work works job got
  ja danke weiter bitte tschüss mach gut oui merci d'accord vas sí si vale gracias sigue adelante
  sim obrigado да спасибо давай продолжай пока はい ありがとう 続けて 好 好的 是 继续 谢谢 네 계속`,
);
// Words with which a prompt can only point back at what was said before it.
const POINTING = words(
  `no nope not don't fix try again retry redo apply implement use take pick option number one two
  three first second third last latter former both them those these b c d plan approach way commit
  push ship merge your suggestion same still fails failing broken didn't doesn't`,
);
const ANSWER = /^(?:yes|yep|yeah|sure|no|nope)\b/i;
const LONGEST = 120;

function words(text: string): Set<string> {
  return new Set(text.split(/\s+/));
}

function consistsOf(prompt: string, isKnown: (word: string) => boolean): boolean {
  if (prompt.length > LONGEST || prompt.startsWith("/")) return false;
  const found = prompt.toLowerCase().replaceAll("’", "'").match(/[\p{L}\p{N}][\p{L}\p{N}']*/gu);
  return (found ?? []).every(isKnown);
}

/** Whether a prompt says no more than "yes", "go on" or "thanks, bye". */
export function isBareAssent(prompt: string): boolean {
  return consistsOf(prompt, (word) => ASSENT.has(word));
}

/** Whether a prompt means nothing without the talk before it: "option 2", "yes, but keep the API". */
export function isFollowUp(prompt: string): boolean {
  return (ANSWER.test(prompt) && prompt.length <= LONGEST) ||
    consistsOf(prompt, (word) => ASSENT.has(word) || POINTING.has(word) || /^\d$/.test(word));
}
