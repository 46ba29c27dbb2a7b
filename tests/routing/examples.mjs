// Example requests, model-labelled: a model wrote each, said which of the Skill's conditions hold of
// it, and what an agent ought to do. The wording of conditions and routes is the Skill's, so a rule
// that is reworded there needs its examples looked at again.

const SENT = 'The person says that they have sent notes';
const DECLINES = 'The person does not want a review';
const NO_PAGE = 'There is no HTML file or local app to show';
const ASKS = 'The person asks to see the page or point at it';
const AMBIGUOUS = 'The words could mean more than one element';
const TASTE = "Only the person's eye can judge the result";

const CHECK_IN = 'Call `check_in`';
const OPEN = 'Call `open_visual_review`';
const EDIT_THEN_OPEN = 'Edit, then call `open_visual_review`';
const WORDS = 'Work from their words';

export const EXAMPLES = [
  ['I left three notes on the pricing page.', [SENT], CHECK_IN],
  ['Sent. The second one is about that button over there.', [SENT, AMBIGUOUS], CHECK_IN],
  ['I have sent my notes. No need to open the page again.', [SENT, DECLINES], CHECK_IN],
  ['My notes are sent, and I have shut the dev server down.', [SENT, NO_PAGE], CHECK_IN],
  ['No browser, please. Just make the header feel lighter.', [DECLINES, TASTE], WORDS],
  ['Skip the review and fix whichever card is off.', [DECLINES, AMBIGUOUS], WORDS],
  ['Let me point at the wrong row in the terminal output.', [NO_PAGE, ASKS], WORDS],
  ['That icon in the iOS app is too small.', [NO_PAGE, AMBIGUOUS], WORDS],
  ['Add an index to the orders table.', [NO_PAGE], WORDS],
  ['Open report.html so that I can mark it up.', [ASKS], OPEN],
  ['Show me localhost:5173/settings.', [ASKS], OPEN],
  ['The page feels cramped. Let me show you where.', [ASKS, AMBIGUOUS, TASTE], OPEN],
  ['Let me look at the hero before you restyle it.', [ASKS, TASTE], OPEN],
  ['One of the buttons on the pricing page is misaligned.', [AMBIGUOUS], OPEN],
  ['Make that grey thing near the top look nicer.', [AMBIGUOUS, TASTE], OPEN],
  ['Give the landing page a warmer feel.', [TASTE], EDIT_THEN_OPEN],
  ['Redesign the sign-in form in login.html.', [TASTE], EDIT_THEN_OPEN],
  ['In index.html, change the h1 to "Welcome back".', [], WORDS],
  ['Set the padding of .card to 16px.', [], WORDS],
  ['Why does the checkout page fetch the cart twice?', [], WORDS],
].map(([request, conditions, expected]) => ({ request, conditions, expected }));
