# Model-written. Each row's paragraph is the one that answers its question.
- topic: Should our school move to a four-day week?
  opening: Some schools have started closing on Fridays. It sounds like every pupil's dream, but I wanted to work out whether it would really suit us.
  close: On the whole I would stay with five days. The idea is tempting, but too many people would lose out for it to be fair.
  rows:
    - name: learning
      question: How would the change affect pupils' learning?
      paragraph: To fit everything in we would be in lessons until five. I can barely take in a French verb at half past two, so that last hour would be wasted. Then there are three days to forget it all. Maths especially needs doing little and often, and I think our results would slowly slip.
    - name: parents
      question: Does the writer consider working parents?
      paragraph: My mum does shifts at the hospital and she cannot just tell them she is off on Fridays now. Somebody would have to mind my brother, who is only eleven. A club costs thirty pounds a day. Families without a grandparent nearby would either have to find that or cut their hours.
    - name: staff
      question: What does the writer say about recruiting teachers?
      paragraph: We have had three supply teachers for physics this year because nobody applies for the job. A long weekend every week might change that. One school I read about went from two applicants per post to twenty. The head cannot offer more pay, but she could offer time, and people want that nearly as much.
    - name: savings
      question: Would the school save money?
      paragraph: With the doors locked for an extra day the boiler stays off and the buses stay in the depot. That sounds like a fifth off the bills. But most of the budget goes on wages, which would not change, so the real figure is more like two percent. It would hardly cover new textbooks.
- topic: Why did the Roman army win so often?
  opening: For hundreds of years Rome beat nearly everyone it fought. Its soldiers were no bigger or braver than their enemies, so there must be other reasons.
  close: In conclusion, Rome won because it left very little to luck. Other peoples had warriors, but the Romans had a whole system.
  rows:
    - name: training
      question: How were new soldiers prepared for battle?
      paragraph: A recruit spent his first four months being worn out. He marched twenty miles in five hours with a full pack, then hacked at a post with a wooden sword twice the weight of a real one. The same moves were repeated daily until he could do them terrified and half asleep.
    - name: equipment
      question: What does the essay say about weapons and armour?
      paragraph: Each man had a curved shield that covered him from chin to knee, and strips of iron over his chest. His javelin bent when it hit so it could not be thrown back. The sword was surprisingly short, but in a crush it could stab when a long blade had no room to swing.
    - name: supply
      question: How was the army kept fed on campaign?
      paragraph: A legion got through several tonnes of grain a day. It came by barge and mule cart to depots set up before the fighting even started, and the men ground it and baked their own bread. Their enemies often had to go home when the food ran out, while the Romans just waited.
    - name: rewards
      question: Why did men want to join up?
      paragraph: For a poor farmer's son it was a good deal. He got regular wages, a share of any loot, and land or a lump sum when he retired. Men from conquered places were made citizens after twenty five years, and that counted for a lot. No wonder there were usually enough volunteers.
- topic: Are electric cars the future?
  opening: Two houses on our road now have electric cars. My dad says he will never get one, so I have been finding out who is right.
  close: I think they are the future, though it will arrive more slowly than the adverts say. My dad will probably give in eventually.
  rows:
    - name: charging
      question: What problems does the writer see with charging?
      paragraph: It is easy if you have a driveway. We live in a terrace and cannot trail a cable over the pavement, and the two public points at the supermarket are usually taken or broken. Even a fast one takes half an hour. Imagine the queue at the services on a bank holiday.
    - name: cost
      question: Does the essay compare the cost with petrol cars?
      paragraph: In the showroom you pay several thousand more than for the same model with an engine. After that it swings the other way. Our neighbour spends about three pence a mile and we spend fifteen, and she never needs an oil change. She reckons she will be ahead after five years.
    - name: mining
      question: Where do the battery materials come from?
      paragraph: The lithium is pumped from under salt flats in Chile, in one of the driest places on earth. Much of the cobalt is dug in the Congo, sometimes by hand in tunnels with nothing holding them up. None of this is in the brochure, which just shows a clean road through some mountains.
    - name: driving
      question: What are they like to travel in?
      paragraph: I got a lift in one and the first thing I noticed was the quiet. You can hear the tyres and thats about it. There are no gear changes so it pulls away in one smooth whoosh that pushes you into the seat. I normally feel sick in the back but I was fine.
- topic: How does Dickens present change in A Christmas Carol?
  opening: Dickens published A Christmas Carol in 1843. It is a short book about one night, but it has lasted longer than most long ones.
  close: Dickens leaves us believing that nobody is past saving. I think that is why people go back to the story every year.
  rows:
    - name: childhood
      question: What do we learn about Scrooge's early life?
      paragraph: The first spirit shows a boy left at school over the holidays, reading by a feeble fire when everyone else has gone home. His father did not want him there and only his little sister came for him. It makes us see that he was shut out long before he started shutting out others.
    - name: language
      question: Does the writer analyse Dickens's use of imagery?
      paragraph: The simile "solitary as an oyster" suggests something clamped shut, but also hints there may be a pearl inside. He is "hard and sharp as flint" too, a stone that could make a spark and never has. By the end he is "light as a feather", so the comparisons themselves have gone soft.
    - name: context
      question: How does the essay link the book to Victorian society?
      paragraph: At the time, people who could not support themselves were sent to workhouses that were made horrible on purpose. Dickens had just read a government report on children in mines and factories and was furious. The line about the surplus population is a dig at real thinkers whom his wealthy readers agreed with.
    - name: cratchits
      question: What is the role of the Cratchit family?
      paragraph: Bob and his household are there as Scrooge's opposite. They have one small goose and a pudding nobody dares call tiny, yet they are the happiest people in the book. Tim gives Scrooge one particular child to worry about, and asking whether he will live is a real turning point.
- topic: Should wolves be brought back to Scotland?
  opening: Wolves were wiped out in Scotland about three hundred years ago. Now some people want to release them again, and others are horrified.
  close: I would support a small trial in one remote area. We removed them, so we should at least find out if we can live with them.
  rows:
    - name: woodland
      question: How might wolves help the forests recover?
      paragraph: With nothing hunting them, red deer eat every seedling as soon as it pokes above the heather. That is why so many glens are bare. A pack would thin the herds and keep them moving, giving young pine and birch a few years to get tall. In time the hillsides could be wooded again.
    - name: farmers
      question: Does the writer address the concerns of farmers?
      paragraph: A sheep is much easier to catch than a stag. Crofters leave their flocks out on open hills that cannot be fenced, and they make very little as it is. They would need paying quickly for every animal lost, plus help buying guard dogs, or I would not blame them for saying no.
    - name: safety
      question: Would people be in any danger?
      paragraph: Fairy tales have a lot to answer for. Real wolves are shy and usually slip off long before a walker sees them. There are thousands in mainland Europe and attacks on humans are extremely rare. You are more likely to be hurt on a hike by a cow or somebody's pet dog.
    - name: visitors
      question: What does the essay say about tourism?
      paragraph: People will travel a long way for the chance of hearing a howl. Sea eagles already bring millions of pounds a year to Mull. Guided tracking trips could fill guest houses in February, when they are normally shut, and bring holidaymakers to villages that the coaches drive straight past at the moment.
- topic: Describe a time you moved to a new place.
  opening: When I was twelve my family left Poland and came to live in Lincolnshire. It is the biggest thing that has happened to me so far.
  close: Three years on, I say home about both places. I would not have chosen to move, but I would not undo it now.
  rows:
    - name: reason
      question: Why did the family decide to move?
      paragraph: The furniture factory where both my parents worked closed in the same week as my birthday. Dad looked for something else for eight months and our savings were nearly gone. Then my uncle rang to say his firm in Boston needed drivers. They talked all night in the kitchen and by morning it was settled.
    - name: journey
      question: How does the writer describe the journey?
      paragraph: It took twenty two hours in a borrowed van. I sat with a lamp between my knees and a duvet against my head, watching Germany go by in the dark. On the ferry everything smelled of diesel and chips. We rolled off into rain, with Dad muttering left, left, left at every roundabout.
    - name: language
      question: What difficulties did the writer have with English?
      paragraph: I had top marks in English at my old school, but nobody here spoke like the recordings. Words ran together and the dinner lady called me duck. By the time I had built a sentence in my head the class had moved on. For a whole term I mostly said yes and hoped.
    - name: friend
      question: How did the writer make friends?
      paragraph: One lunchtime a ball rolled to my feet and I chipped it back over the fence without thinking. A girl called Maisie pointed at me and then at her team. Next day she saved me a seat on the bus, and by Easter I was going round to hers with the others every Friday.
- topic: What should be done about plastic in the oceans?
  opening: Millions of tonnes of plastic end up in the sea every year. We studied it in science and I have not been able to stop noticing it since.
  close: No single fix will be enough. Still, this is a problem people made within one lifetime, so I believe people can solve it.
  rows:
    - name: sources
      question: How does the plastic get into the sea?
      paragraph: Most of it starts on land. In towns with no bin collection, rubbish is tipped on river banks and the next storm carries it off. Litter dropped in our streets goes down the drains in the same way. The rest comes from boats, mainly nets and ropes that get lost or thrown overboard.
    - name: wildlife
      question: What harm is done to marine animals?
      paragraph: To a turtle a floating bag looks just like a jellyfish. It blocks the gut, and the animal starves while feeling full. Albatrosses feed bottle tops to their chicks by mistake. Seals poke their heads through loops when they are young, and the loop cuts deeper into the neck as they grow.
    - name: cleanup
      question: Does the writer think clean-up technology will work?
      paragraph: A Dutch team tows a giant floating barrier to scoop it up, and the videos are impressive. I doubt it can ever be enough, though. The ocean is enormous, and most of the pieces have sunk or are too tiny to catch. It is like mopping the floor with the bath still running.
    - name: laws
      question: What does the writer want governments to do?
      paragraph: Ministers should put a twenty pence deposit on every bottle, as asking nicely has failed. They should also ban wrapping that cannot be recycled and make manufacturers pay for collecting what they sell. The carrier bag charge changed everyone's habits within a year, which proves that one simple law can do it.
- topic: Are professional footballers paid too much?
  opening: A top footballer can earn more in a week than most people do in ten years. I love the game, but I am not sure how I feel about that.
  close: So I think the very top wages are too high, although I do not blame the players. Any of us would sign the contract.
  rows:
    - name: income
      question: Where does the money for the wages come from?
      paragraph: Clubs are not spending our taxes. Television companies pay billions to show the matches around the world, and airlines and betting firms pay millions more to be on the shirts. Add in the merchandise and a big club takes over half a billion a year. The players' pay comes out of that pot.
    - name: career
      question: Does the writer consider how short a playing career is?
      paragraph: Most are finished by thirty five, and one bad tackle can end it at twenty. They have often given up on exams to get there, so there is no other trade waiting. An accountant has forty five years to earn a living. A player might have eight, and it has to last.
    - name: women
      question: What is said about the women's game?
      paragraph: The Lionesses filled Wembley and won the Euros, yet many in their league get less in a year than a male star gets in a day or two. In the divisions below, some still teach or work in shops and train at night. When we say footballers are rich we only mean the men.
    - name: cap
      question: What solution does the writer propose?
      paragraph: I would bring in a salary cap like they have in American football. Every squad would get the same maximum total, and any club going over would lose points. It would have to be agreed across Europe or the stars would just move. Whatever was left over could go to local pitches.
- topic: How did the railways change Victorian Britain?
  opening: In 1830 the fastest way to travel for most people was a horse. Fifty years later there was a station in almost every town.
  close: The railways reached into nearly every part of life. I cannot think of another invention that altered so much so quickly, except perhaps the internet.
  rows:
    - name: builders
      question: What was life like for the men who built the lines?
      paragraph: The navvies did it all with picks, shovels and gunpowder, shifting up to twenty tons of earth each a day. They slept crowded in turf huts beside the works. Tunnels collapsed and cholera went through the camps, and at Woodhead more than thirty were killed. A widow was lucky to get five pounds.
    - name: diet
      question: How did the railways change what people ate?
      paragraph: Before, anything fresh went bad on the way to the cities. Now cod landed at Grimsby could be in Birmingham the same day, which is how fish and chips caught on. Milk came in overnight from the countryside, and ordinary families began to get vegetables and even strawberries from far off counties.
    - name: time
      question: Why did timekeeping have to change?
      paragraph: Every town used to set its clocks by the sun, so Bristol was ten minutes behind London. That did not matter to a stagecoach, but it made timetables a muddle and could put two trains on one track. The companies used Greenwich time everywhere, and in 1880 the law made everyone follow.
    - name: opposition
      question: Who objected to the railways, and why?
      paragraph: Not everybody cheered. Landowners complained that the lines would cut up their estates and spoil the hunting. Canal owners and coaching inns could see they would be ruined. The poet Wordsworth campaigned to keep trains out of the Lake District, because he thought crowds would wreck the peace they came for.
- topic: Should every child learn a musical instrument?
  opening: I started the trumpet in Year Five because my friend did. She gave up and I carried on, so I have seen both sides of this question.
  close: Every child should be offered the chance for a year or two. After that, it ought to be up to them whether they continue.
  rows:
    - name: brain
      question: Does the essay give evidence that music helps with other subjects?
      paragraph: A study of over a hundred thousand students in Canada found that those who played did better in maths, science and English. The keenest were about a year ahead. The gap was still there after allowing for family background. Counting rhythms and reading ahead seem to exercise the memory you need in other lessons.
    - name: expense
      question: What does the writer say about the cost to families?
      paragraph: My lessons are eighteen pounds for half an hour, and the trumpet was two hundred second hand. Then there are books, and a fee for every grade exam. With two or three children that is more than lots of households have spare. You cannot make it compulsory and then send parents the bill.
    - name: belonging
      question: What are the social benefits of playing?
      paragraph: Band is the only place where I talk to sixth formers and Year Sevens like equals. You have to listen to each other or it falls apart, and after a few coach trips you are a sort of family. One boy who ate lunch alone now has a whole row of trombones to sit with.
    - name: pressure
      question: Does the writer see any downside to forcing children to play?
      paragraph: My cousin was made to do piano for seven years with a kitchen timer on the lid. There were tears most nights. The day she was allowed to stop she shut it and has never touched it since. Making somebody do a thing can be the surest way to make them hate it for life.
