# Model-written. Each row's paragraph is the one that answers its question.
- topic: Should our town close the high street to cars?
  opening: The council wants to close the high street to cars. People are arguing about everything from trade to noise, so I decided to look at it properly.
  close: Overall I think the street should be closed, as long as access is sorted out first. A town centre ought to be somewhere you want to stay.
  rows:
    - name: trade
      question: How would the closure affect local businesses?
      paragraph: The butcher thinks he will lose half his customers if they cannot pull up outside. I am not so sure. Somebody driving past at thirty never looks in a window, but somebody on foot does. When the road was shut for the Christmas market, the cafe sold out by two and the bookshop had its best day of the year.
    - name: pollution
      question: What does the writer say about air quality?
      paragraph: At half past eight the queue sits there with all the engines running and you can actually taste it. The buildings are tall so the fumes get trapped between them. My little brother needs his inhaler most mornings by the time we reach the bank. Without the exhausts, everybody walking through would be breathing something a lot cleaner.
    - name: access
      question: Does the writer consider people with limited mobility?
      paragraph: Not everyone can just walk in though. My nan has a frame and can do about fifty metres before she has to sit down. The nearest car park is way further than that and its up a hill. There would need to be blue badge spaces at each end or a little shuttle, otherwise people like her are stuck at home.
    - name: traffic
      question: What would happen on the surrounding roads?
      paragraph: The cars will not simply vanish. Most of them will cut down Mill Lane, which is so narrow that two vans cannot pass, and the rest will pile up at the roundabout by the station. Unless the lights are retimed and the lane is made one way, we will only have moved the jam three hundred metres to the left.
- topic: Should zoos still exist?
  opening: Nearly everyone has been to a zoo. Some say they are about conservation and education and others say they are prisons. This essay gives my opinion.
  close: To sum up, I would keep the best zoos and shut the rest. The animals never chose to be there, so their welfare has to come first.
  rows:
    - name: welfare
      question: How does captivity affect the animals themselves?
      paragraph: A polar bear in the wild can wander for hundreds of miles. In an enclosure it gets something the size of a tennis court. I watched one walk the same eight steps over and over, swinging its head, and the keeper said it did that all day. Being fed on time does not make up for being bored out of your mind.
    - name: conservation
      question: Do zoos help to save endangered species?
      paragraph: On the other hand, some creatures would be gone for good without them. The Arabian oryx was hunted until there were none left in the desert. A few were bred in captivity, their young were released, and now there are herds again. That is a kind of insurance policy, and nobody else was offering to take it out at the time.
    - name: education
      question: What do visitors learn from zoos?
      paragraph: Kids find out loads when they go. You can read that a giraffe is tall but you dont get it until you are stood under one. There is talks and signs that tell you what they eat and where there from. I still remember that flamingos are pink because of their food and I was only six when I heard it.
    - name: jobs
      question: What does the writer say about employment?
      paragraph: We should also remember who works there. Our nearest zoo has about two hundred staff, from vets down to the students selling ice cream in the summer. It is in a country area where there is not much else since the factory went. If the gates shut, all those families would lose a wage and many would have to move.
- topic: Should a wind farm be built on the moor?
  opening: A company has asked to put twelve turbines on the moor above our village. There are posters up about birds, bills and the view, and feelings are strong.
  close: Having weighed it up, I would say yes to the turbines. No way of making power is perfect, and we cannot always expect it to happen somewhere else.
  rows:
    - name: wildlife
      question: How might the scheme affect animals and birds?
      paragraph: Curlews nest up there every spring and a pair of harriers hunts along the ridge. The tips of the blades move far faster than they look, and anything flying through can be struck. Bats are at risk as well. Even the digging could frighten the curlews off their eggs, so no building should be allowed between March and July.
    - name: landscape
      question: What does the writer say about how the area would look?
      paragraph: Right now the skyline is one long purple curve with nothing on it. Each tower would be taller than our church four times over, and you would see them from every window in the village. Some people call that ugly. Personally I find them quite graceful, but I accept that the place would never seem wild and empty again.
    - name: reliability
      question: Can the turbines be depended on for a steady supply?
      paragraph: One problem is its not always windy. Last January we had a whole week of freezing fog where nothing moved and that is exactly when everyone has the heating on. They also have to be stopped in a gale. So you would need giant batteries or another power station on standby or else the lights would go off.
    - name: climate
      question: How would the scheme affect carbon emissions?
      paragraph: The strongest point in favour is that nothing gets burnt. Every unit made on the moor is a unit that does not come from gas, and over twenty-five years that keeps a huge amount of CO2 out of the sky. Making the steel does release some, but it is cancelled out in about the first year of running.
- topic: Should school uniform be abolished?
  opening: I have worn a blazer for four years, so I know something about uniform. It raises questions of cost, comfort and who we are allowed to be.
  close: In conclusion I would keep a uniform but make it much simpler. A plain jumper and dark trousers would do the job and cause fewer arguments.
  rows:
    - name: cost
      question: What does uniform mean for family budgets?
      paragraph: Our blazer is forty-two pounds and you can only get it from one shop. Add the tie, the PE kit and shoes and my mum paid nearly two hundred in August, and she has three of us. Then you grow. The same things without a badge are a third of the price in the supermarket, which seems like a rip off.
    - name: comfort
      question: How does the uniform feel to wear?
      paragraph: The trousers itch and the collar digs in your neck all day. In summer we are boiling because we have to ask to take the blazer off, and in winter the wind goes straight through it. The shoes gave me blisters for a month. It is hard to sit through a double lesson when all you want to do is scratch.
    - name: bullying
      question: Does uniform stop pupils being picked on?
      paragraph: Teachers say that if we all match, nobody gets teased. There is some truth in this, because on own clothes day a boy in my form was laughed at for his fake trainers until he went home. But cruel people always find something. They just move on to your bag, your hair or your accent, so it only helps a bit.
    - name: identity
      question: What does the writer say about self-expression?
      paragraph: Being a teenager is when you work out what sort of person you are, and clothes are one of the ways you try it out. My friend sews her own jackets and they tell you everything about her. At school she is one more grey shape in a line of nine hundred. Something is lost when we are all made to look like copies.
- topic: Should humans go to Mars?
  opening: People may land on Mars within my lifetime. It would be expensive and dangerous, but also amazing. In this essay I will ask whether we should really go.
  close: So my answer is yes, but not in a hurry. Mars has been there for billions of years and it can wait until we are properly ready.
  rows:
    - name: safety
      question: What dangers would the astronauts face?
      paragraph: The crew would spend seven months each way being hit by radiation that raises their chance of cancer. Their bones would thin and their muscles would waste. If someone's appendix burst or the oxygen machine broke, there would be no turning round and no rescue. Even the landing has destroyed many of the robots that have tried it.
    - name: cost
      question: Is the mission a good use of money?
      paragraph: It could come to hundreds of billions of dollars and that comes out of peoples taxes. For that you could build hundreds of hospitals or get clean water to millions. Big projects always go over budget to. I think it is hard to tell a family who cant pay the rent that we spent it all on sending six people away.
    - name: science
      question: What could be discovered there?
      paragraph: Mars once had rivers and lakes, so it may once have had life. A geologist with a drill could cover in a week what a rover manages in a year. If she found even one fossil microbe, we would know that living things can begin more than once, and that would answer one of the oldest questions there is.
    - name: ownership
      question: Who should control the planet and its resources?
      paragraph: Then there is the matter of whose it would be. A treaty says no country can claim another world, but it is much less clear about companies. If a billionaire gets there first, does he keep the ice and make the laws? I believe the United Nations should decide this now, before somebody puts up a fence and refuses to move.
- topic: Should the school canteen go meat-free?
  opening: The school council has suggested taking meat off the menu. Some people care about health or the planet and some just care about sausages. Here is what I think.
  close: All things considered, two meat-free days a week seems the right answer. It would do some good and still leave us a bit of choice.
  rows:
    - name: health
      question: How would the change affect pupils' nutrition?
      paragraph: Most of us eat too much salt and fat and nowhere near enough fibre. Swapping bacon and burgers for beans and lentils would help our hearts later on. The cooks would have to watch iron and protein, since we are still growing, but eggs and spinach can cover that. Cheese pizza every day would obviously not be an improvement.
    - name: environment
      question: What would the change do for the planet?
      paragraph: Cows burp methane, which traps heat, and forests are cut down to grow their feed. A plate of beef uses many times more land and water than a plate of chickpeas. We serve about six hundred lunches a day, so over a year that adds up to a much bigger saving than all our posters about turning off the lights.
    - name: taste
      question: Would pupils enjoy the food?
      paragraph: To be honest the veggie stuff at the moment is horrible. The burger is like wet cardboard and the pasta bake has no flavour at all. But the sweet potato curry is really nice and there is always a queue for it. If they used more spices and stopped boiling everything to mush I think people would actually like it.
    - name: freedom
      question: Should the school decide what pupils eat?
      paragraph: What goes on my plate ought to be up to me and my family. At sixteen we are trusted to pick subjects that shape our whole lives, so it is odd to say we cannot pick a sandwich. A school has every right to persuade us. Once it removes the other option, though, it has stopped persuading and started ordering.
- topic: Is video refereeing good for football?
  opening: Video refereeing was supposed to end the arguments in football. Instead fans now argue about delays and fairness more than ever. I will look at both sides.
  close: I would keep the system but only for obvious howlers. Football is meant to be fun, and it was never going to be perfect anyway.
  rows:
    - name: accuracy
      question: Are more decisions correct now?
      paragraph: A linesman has to watch the passer and the striker at the same instant, which is basically impossible. The cameras can freeze that instant. Goals punched in with a hand or scored from two yards offside hardly ever stand any more, and penalties for dives get overturned. Whatever else you say, far fewer results now come from a plain mistake.
    - name: time
      question: How do reviews affect the length and flow of a match?
      paragraph: The checks take forever. In one game I watched they spent five minutes drawing lines while the players stood about getting cold. A team that was on top loses all its rhythm. Then you get eleven minutes added on at the end so a match that should finish at ten to five is still going after five o clock.
    - name: atmosphere
      question: What is the effect on supporters in the stadium?
      paragraph: The best feeling in the world used to be the second the ball hit the net, when you hugged total strangers. Now my dad stays in his seat and looks at the referee first. The roar is only half a roar. Up in the stand nobody tells us what is going on, so the singing dies and turns into booing.
    - name: cost
      question: Can smaller clubs afford the technology?
      paragraph: All those cameras and extra officials have to be paid for. That is pocket change to a top side, but my local team gets four hundred through the gate and had to hold a raffle to mend its roof. The equipment would swallow more than their whole wage bill. Unless the rich leagues share some cash, they will never have it.
- topic: Should the voting age be lowered to sixteen?
  opening: In some countries sixteen-year-olds can vote and in others they cannot. The debate usually comes down to maturity and fairness, though there is more to it.
  close: For these reasons I support votes at sixteen. We will live with the results longer than anybody else, and we are ready to be asked.
  rows:
    - name: maturity
      question: Are sixteen-year-olds capable of sound judgement?
      paragraph: Adults say our brains are not finished. It is true we can be reckless in the heat of the moment, but marking a ballot is a slow, calm decision, and at those we do about as well as older people. Plenty of my classmates look after sick parents and think very carefully. Plenty of forty-year-olds believe anything they read online.
    - name: fairness
      question: Is it just to deny the vote to young people who contribute?
      paragraph: My cousin is seventeen and works full time as a trainee plumber. Tax comes out of his wages just like his boss's, yet only one of them gets a say in how it is spent. That is a double standard. If the country is happy to take what you earn, it owes you the same voice as everybody else who pays.
    - name: turnout
      question: Would young people actually go and vote?
      paragraph: Some people say we wouldnt bother turning up. But in the Scottish referendum about three quarters of the youngest ones did, which was more than the people in their early twenties. I think its because you still live at home and go along with your family. And if you go the first time you are more likely to keep going.
    - name: education
      question: What should schools teach to prepare young voters?
      paragraph: Lessons would have to change as well. I have had exactly two hours on politics since Year 7, and one of those was a wordsearch. Every pupil should be shown how a law is made, what a council does and how to check a claim in a leaflet. A mock election each year would let us practise before the real thing.
- topic: Is tourism good for our seaside town?
  opening: Every summer our town fills up with visitors. They bring jobs and they bring litter, and people who live here cannot agree whether they are worth it.
  close: Tourism is here to stay and I am mostly glad. But the town has to work for those of us who are still here in February.
  rows:
    - name: jobs
      question: What kind of work does tourism provide?
      paragraph: Nearly everyone I know earns something from the visitors. My mum cleans at the hotel, my brother is a lifeguard and I do Saturdays in the chip shop. Since the fishing ended there is not much else. The trouble is that it is mostly minimum wage and stops dead in October, so people get laid off for half the year.
    - name: housing
      question: How does tourism affect local people's chance of a home?
      paragraph: Nine of the fourteen cottages in our row now have key boxes by the door. An owner can get more for one week in August than a tenant would pay in a month, so there is nothing left to rent. My sister and her boyfriend looked for a year and ended up in a flat twenty miles inland.
    - name: litter
      question: What does the writer say about rubbish?
      paragraph: After a hot weekend the beach is disgusting. There is cans, nappies, broken bodyboards and barbecues just left on the sand. The bins are full by lunchtime so people pile stuff next to them and the gulls rip it all open. Then the tide comes in and takes it out to sea. They wouldnt do it in there own garden.
    - name: culture
      question: What is the effect on local traditions?
      paragraph: Surprisingly, outsiders have kept some of our old customs alive. The lantern parade had shrunk to a dozen people before it got into the guidebooks, and now children learn the songs again. It has become a bit of a show, and the date was moved to suit the holidays, but I would rather have it changed than forgotten altogether.
- topic: Should museums return objects taken from other countries?
  opening: Many famous museum objects came from far away, and their countries want them back. The argument involves history, the law and how best to look after old things.
  close: I conclude that most of these objects should go home. Museums could show copies and borrow the originals, and they would gain friends by doing it.
  rows:
    - name: history
      question: How were the objects originally obtained?
      paragraph: In 1897 British soldiers attacked Benin City, burned the palace and carried off thousands of brass plaques and carvings. They were auctioned in London soon afterwards. Other pieces were dug up without asking or bought from officials of an occupying empire. The little card in the case usually just says acquired, which is a very polite word for what happened.
    - name: preservation
      question: Where would the objects be best protected from damage?
      paragraph: Curators argue that fragile things need steady temperatures, expert repairers and thick walls, and that a long journey could crack them. That is sometimes true. However, Athens has built a gallery that can stand an earthquake, while in London the marbles were once scraped with metal tools to whiten them. No one country is the only careful pair of hands.
    - name: law
      question: What legal obstacles are there to returning them?
      paragraph: Even if a museum wants to it is not always allowed. There is an Act from 1963 that stops the British Museum giving away most things in its collection. The international rules about stolen art only count for stuff taken after they were signed so they are no help. Parliament would have to pass something new before anything could really happen.
    - name: access
      question: Who gets the chance to see the objects?
      paragraph: Millions of people walk through the big museums every year and can view the whole world in an afternoon. But think about who is missing. A Nigerian schoolgirl would need a visa and a plane ticket to stand in front of something her own ancestors made. Many pieces are not even on show, and sit in basements where nobody sees them.
