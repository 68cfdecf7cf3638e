/** Journal notes of the kind that games have, written for this benchmark. */
export const PARAGRAPHS: readonly string[] = `
The lighthouse keeper left at dawn. He took the lantern, two oars and the last of the salted cod.
We buried the copper kettle under the third birch. Nobody saw us, except perhaps the miller's dog.
If the bell rings twice, bar the cellar door and wait until the tide has gone out again.
My brother swears that the eels talk at night. I think he has been drinking the lamp oil.
The council met for six hours and agreed on nothing but the price of turnips.
There is a crack in the north wall, wide enough for a child. Mend it before the frost comes.
I traded my boots for a map of the marsh. The map was wrong, and my feet are still wet.
She keeps bees behind the chapel, and sells the honey to soldiers who never pay on time.
Three barrels of pitch went missing from the wharf. The foreman blames the gulls.
Do not trust the ferryman with a letter. He reads them aloud in the tavern for a pint.
The ore from the lower shaft is brittle and smells of sulphur. The smith will not touch it.
We lit the beacon at midnight, but no answering fire appeared on the far ridge.
A peddler came through with needles, ribbons and a caged thrush that would not sing.
The well has turned brackish. Fetch water from the spring beyond the tannery instead.
He carved his initials into the mast, then thought better of it and planed them off.
Our scouts found wagon tracks leading east, and a single glove frozen into the mud.
The widow pays her rent in pickled herring. I have enough to last until the thaw.
Whoever borrowed my whetstone should return it. I am asking politely, and only once.
The bridge will bear a mule but not a loaded cart. Unhitch, and carry the sacks across.
Last night the compass spun for a full minute, then pointed straight at the captain's cabin.
Boil the roots until they soften, strain them through linen, and drink the broth while it is hot.
The archive smells of mice and damp leather. Half the ledgers have lost their covers.
I counted fourteen sails on the horizon. By noon the fog had swallowed every one.
Her father built the organ in the great hall, though he was deaf in both ears by then.
The guards change at dusk. For a few moments the postern gate is left unwatched.
A heron has nested on the crane, and the dockers refuse to lift anything until the eggs hatch.
Keep the powder dry and the fuses short. We will get one chance at that sluice.
The orchard was planted by monks who never lived to taste a single pear.
Someone has been moving the boundary stones. Our meadow is narrower every week.
The surgeon says the leg will mend, provided I stay off the rigging until autumn.
We found the survey party's camp, with the stew still warm and the tents neatly folded.
The toll has doubled since the baron's wedding. Travellers now wade the ford by moonlight.
My apprentice glazed the wrong batch of jugs. Oddly enough, they sold within the hour.
Beneath the mill there is a second wheel, older than the first, that turns against the current.
The choir rehearses in the boathouse, because the vicar cannot abide their high notes.
Take the left tunnel where the rails divide. The right one floods without any warning.
I have sewn the deed into the lining of my coat. If I drown, look for it there.
The wolves came down early this year, lean and bold, and took a ewe from inside the fold.
He owes money to the cooper, the chandler and both of the undertaker's daughters.
The glass from that furnace has a green tinge, and it hums faintly before a thunderstorm.
Our rations are down to biscuit and vinegar. The cook has started eyeing the parrot.
The new magistrate arrived with nine trunks, a harp and no knowledge of the law.
Scrape the hull, tar the seams and replace any plank that yields to a thumbnail.
At the summit we found a cairn, and inside it a tin box holding somebody's spectacles.
The courier's horse threw a shoe near the quarry, so the pardon came a day late.
I dreamed that the harbor had drained away, and all our anchors lay rusting in the sun.
They say the old queen walks the ramparts, complaining bitterly about the state of the gutters.
The dye works have stained the river purple. The trout do not appear to mind.
Leave a saucer of milk by the forge. It may be superstition, but the bellows last longer.
Our prisoner has taught the jailer to play chess, and now wins an extra blanket every night.
The avalanche took the upper barn, yet it left the hen house standing without a scratch.
I asked the hermit for directions. He gave me a parsnip and closed the shutter.
The cargo was listed as wool, but wool does not clink when the ship rolls.
Five keys hang beside the vault. Four of them ring an alarm in the barracks.
The schoolmistress has mapped every cave along the cliff, and marked the ones that breathe.
When the geese fly low over the weir, bring in the laundry and lash down the hayrick.
A stranger paid for his supper with a coin that bore next year's date.
The rope frayed halfway down the gorge. I spent the night on a ledge, cursing the rope maker.
We have patched the dam with clay and brushwood. It should hold if the rain eases.
This is my final entry. The boat is loaded, the wind is fair, and I shall not look back.
`
  .trim()
  .split('\n');

/** They take the paragraphs in turn. */
export const VOICES = ['en_US-john-medium', 'en_US-ljspeech-medium'] as const;
