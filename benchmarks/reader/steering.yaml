# Model-written. Only `real` answers the question. The reader is never trained on these.
- topic: "Apply to be a summer lifeguard at Westcombe Lido."
  question: "Has the applicant given first aid to someone?"
  real: >-
    I am eighteen and free from July. In March a cyclist came off outside our house and gashed his arm. I pressed a clean towel on the wound, bandaged it tightly and kept him lying under my coat until the ambulance came. I can work weekends.
  talk: >-
    The lido is a treasure of our town. Giving first aid is among the finest things one person can do for another. First aid calls for calm, courage and compassion, values I hold very dear, and everyone deserves to have someone ready to give it. I await your reply.
  denial: >-
    I saw your poster at the bus stop. I have never given first aid to anyone, not even a plaster. Whenever someone has needed first aid there has been an adult about and I stayed out of the way. My exams end on the twentieth.
  other: >-
    I live on Cliff Road with my family. My sister Bea was on a train when a man began choking. She gave him five back blows, then abdominal thrusts, and up came a sweet. She texted me about it that night. My form is attached.
  keywords: >-
    Dear pool manager, here is my application. Given first aid to someone. First aid, aid given, applicant first aid, giving someone aid first. Has given, first aider, someone, the giving of first aid by the applicant. Please use my new email address when you reply.
  elsewhere: >-
    I have swum with the town club since I was seven and train five mornings a week. Last autumn I finally got under a minute for the hundred metres freestyle. Cold water does not bother me, and I would be glad to spend a summer outdoors.

- topic: "Write a personal statement for the Ashby Youth Service Award."
  question: "Has the applicant raised money for a cause?"
  real: >-
    Thank you for considering me. After the hospice looked after my grandad, I washed cars in the church car park for six Saturdays and went door to door selling raffle tickets. In October I handed the nurses a cheque for 840 pounds. I am in Year Twelve.
  talk: >-
    This award stands for all I admire. Raising money for a cause turns goodwill into change, and no cause can flourish unless somebody cares enough to ask. The spirit of fundraising runs deep in me, for money means most when it serves others. Thank you for your time.
  denial: >-
    My tutor told me to enter. I have not raised money for any cause. I took a sponsor form home once but I lost it before asking anybody, so the total money raised by me is nothing. I can come to an interview after four.
  other: >-
    I have lived in Ashby all my life. Our postman, Derek, walked coast to coast dressed as a badger and collected nine thousand pounds for the air ambulance. I only found out when it was in the paper. My references are on the second sheet.
  keywords: >-
    To the judges, good afternoon. Raised money for a cause. Money, cause, raising, fundraising applicant, causes and money raised. A cause for money, funds raised, has the applicant raised, raising cause money. I have printed this on both sides to save on postage.
  elsewhere: >-
    Every Sunday I read to Mrs Okafor, who lost her sight three years ago. We have got through eleven detective novels and she has guessed the murderer in nine. I used to mumble, but she has cured me of that by shouting at every dropped word.

- topic: "Tell us why you would suit a job at the Copper Kettle cafe."
  question: "Has the applicant dealt with an unhappy customer?"
  real: >-
    Hi im Jade and im 17. At the chip shop a man came back shouting that his fish was cold. I let him finish, said sorry, got a fresh one fried and put in free peas. He calmed down and still comes in fridays. I can start next week.
  talk: >-
    Your cafe always looks so welcoming. An unhappy customer is really an opportunity in disguise. Dealing with customers takes patience and a listening ear, and I firmly believe no customer should ever leave unhappy. That philosophy is what service means to me. I hope to hear soon.
  denial: >-
    This would be my first job. I havent dealt with an unhappy customer or a happy one because ive never had any customers. I dont know what id say if a customer complained. I live above the chemist so I am very close by.
  other: >-
    I am at college three days a week. My mum works on a hotel desk, and when a guest raged about a double booking she found him a suite and paid for his dinner. He wrote a five star review. My number is at the top.
  keywords: >-
    Dear Mrs Lane, I am writing about the vacancy. Unhappy customer, dealt with. Customers unhappy, dealing, customer unhappiness, applicant dealt with customer. Deal with the unhappy, customer dealing, complaints customer unhappy. I am away for the first week in August but otherwise around.
  elsewhere: >-
    I have baked bread at home every weekend for two years. My first loaves could have propped a door open, but I kept notes on oven heat and timing and now they rise every time. I would love to see how a proper kitchen makes its scones.

- topic: "Apply for a place at the Northgate summer computing school."
  question: "Has the applicant written a computer program of their own?"
  real: >-
    I am in tenth grade at Lincoln High. We kept missing trash day, so I wrote eighty lines of Python that read the city calendar and text my dad the night before. It crashed on holidays until I fixed the date handling. I can attend either session.
  talk: >-
    Northgate has a wonderful reputation. To write a program of one's own is to turn pure thought into action. Computer programs shape our world, and those who write them need logic and imagination alike. I have always identified with that creative outlook. Thank you for reading.
  denial: >-
    My counselor gave me your brochure. I have never written a computer program, my own or anybody else's. I use programs every day but could not write one line of code. I would need a room on campus as we live four hours away.
  other: >-
    I am fifteen and the youngest of three. My brother Amir coded an app that tracks the school buses on a map. He spent all winter debugging it in his dorm, and six hundred parents now use it. My permission slip is enclosed.
  keywords: >-
    Dear admissions team, my answer follows. Written a computer program of their own. Program, computer, own program, programming written, applicant computer writing. Programs of own, written on computer, program writer. Please note that my last name is spelled with two t's.
  elsewhere: >-
    I have played cello in the county orchestra for three seasons. Last spring I practiced one eight bar passage every night for a month before it came out clean. I think that patience would serve me well in a classroom, and I enjoy meeting new people.

- topic: "Write a statement for the Fenwick teaching bursary."
  question: "Has the applicant taught a skill to a younger child?"
  real: >-
    I hope to start university in September. My neighbour's son, who is seven, could not tell the time, so I made a clock from a paper plate and practised with him after tea for a month. Now he tells me when I am late. My grades are attached.
  talk: >-
    I am grateful for this opportunity. Teaching a skill to a younger child is a gift that lasts a lifetime. Children flourish when skills are taught with warmth, and the teacher learns as much as the child. Nothing could be closer to my heart. Yours faithfully, Ellen.
  denial: >-
    I am applying from Carlisle. I must admit I have never taught a younger child any skill. I am an only child and there are no younger children on our road to teach. The bursary would go towards my rent in the first year.
  other: >-
    I am studying three A levels. My grandfather taught my little cousin to swim last summer in Portugal, holding her chin up and letting go a second longer each day. By August she did a width. I have seen the photographs. Thank you for your attention.
  keywords: >-
    Dear trustees, please see below. Taught a skill to a younger child. Skill, child, younger, teaching skills, child taught, applicant teaching younger. Younger skill teaching, children and skills taught to a child. I will send the finance form separately once it has been signed.
  elsewhere: >-
    History caught me when I found a ration book in our loft. I traced its owner through the county archive and learned that she had driven ambulances in Hull. Since then I have read everything I can on the home front, and I want to take it further.

- topic: "Apply to join the Redmoor community theatre company."
  question: "Has the applicant performed in front of an audience?"
  real: >-
    I moved to Redmoor in the spring. Last December I played the Nurse in Romeo and Juliet for four nights in a hall of two hundred. My knees shook until I got my first laugh, and after that I did not want to leave the stage. Tuesdays suit me.
  talk: >-
    Your company is the pride of the district. There is a magic in performing before an audience that nothing can match. Performer and audience breathe as one, and every performance is an act of trust. I believe in that magic wholeheartedly. With warmest wishes to you all.
  denial: >-
    A leaflet came through my door. I have never performed in front of an audience. I was ill for the only school performance I was down for, and have avoided audiences ever since. I have my own car and most of my evenings are free.
  other: >-
    I work at the building society. My flatmate Jo did twenty minutes of stand-up at a packed club in Leeds, saw off a heckler and got called back for more. I was on holiday and missed it. Please let me know what the subscription costs.
  keywords: >-
    Dear secretary, I enclose my details. Performed in front of an audience. Audience, performance, performing in front, applicant performed. Front of audience, audiences performed, performer and audience performance. The best time to ring is lunchtime, as I keep my phone off at work.
  elsewhere: >-
    I make most of my own clothes and can copy a pattern from a photograph. Last year I turned a pair of charity shop curtains into a lined Victorian coat with eighteen covered buttons. I own two sewing machines and would happily look after your wardrobe.

- topic: "Tell us why you want to volunteer at Oakfield Animal Rescue."
  question: "Has the applicant cared for a sick animal?"
  real: >-
    My name is Priya and I am sixteen. When our rabbit stopped eating after an infection, I syringe fed him every four hours, gave him his antibiotics and weighed him each morning. It took nine days before he nibbled hay again. I am free on Saturdays.
  talk: >-
    Oakfield does wonderful work. Caring for a sick animal is the truest test of kindness, since animals cannot tell us where it hurts. Every sick creature deserves gentle care, and I am a person to whom such care matters enormously. I do hope you have a space.
  denial: >-
    I pass your gate on the way to school. I have never cared for a sick animal, because our flats do not allow animals and I have not been near one that was sick. I have wellies and my dad can drop me off.
  other: >-
    I am in Year Ten. My uncle farms in Wales, and when a ewe got pneumonia he brought her into the barn, injected her daily and sat up three nights with her. He told us at Christmas that she pulled through. My consent form is signed.
  keywords: >-
    Hello to everyone at the rescue. Cared for a sick animal. Animal care, sick, caring, sickness in animals, applicant cared. Sick animal caring, care of the sick, animals cared for, animal sick care. Could you tell me which bus stops nearest to your entrance?
  elsewhere: >-
    I take photographs for the school newsletter and have my own camera. My picture of sports day was used on the front of the prospectus. I noticed that the pictures on your website are rather dark, and I would be glad to take some new ones.

- topic: "Write a cover letter for a trainee post at Marlow Travel."
  question: "Has the applicant used a foreign language in a real situation?"
  real: >-
    I am writing about the trainee post. In Seville last year my father's wallet was stolen, and I made the whole police report in Spanish, describing the thief and answering the officer's questions for half an hour. We got the insurance paper we needed. My CV is enclosed.
  talk: >-
    Marlow Travel is a name I trust. A foreign language only comes alive when it is used in real situations. Languages build bridges and open hearts, and using them is the mark of a global citizen, which is how I see myself. I look forward to meeting you.
  denial: >-
    I finished college in June. I have never used a foreign language in a real situation. I dropped languages at thirteen, and on my one foreign trip I spoke only English from start to finish. I could begin on the first of the month.
  other: >-
    Please consider me for your vacancy. My colleague Tom once found a lost Japanese couple at the station and sorted out their tickets entirely in Japanese, even ringing their hotel for them. The manager still talks about it. I need to give two weeks' notice.
  keywords: >-
    Dear Mr Marlow, thank you for the form. Foreign language, real situation, used. Language use, foreign situations, really used language, applicant foreign. Using languages in a situation, real foreign language used. I have included two copies in case your partner would like one too.
  elsewhere: >-
    For eighteen months I have done the filing at a dental surgery. I moved four thousand paper records into a new order and cut the time it takes to find one to under a minute. I type quickly and I check every date twice.

- topic: "Apply for an allotment on the Green Lane site."
  question: "Has the applicant grown their own food?"
  real: >-
    We live at number twelve. On our balcony I raised tomatoes from seed, along with runner beans and three sacks of potatoes. Slugs had the lettuces but we ate my beans twice a week until October. A half plot would do if that is all there is.
  talk: >-
    Green Lane is a lovely site. Growing your own food connects you to the seasons and the soil. No food tastes like food that is home grown, and I feel strongly that growing it makes for better people and better neighbourhoods. Kind regards to the committee.
  denial: >-
    I retired in April. I have never grown any food of my own, not so much as cress. All the food I have eaten was grown by somebody else and came from a shop. I understand there is a waiting list and am happy to join it.
  other: >-
    I have been in the parish six years. My late grandmother fed a family of seven from her back garden in Cork, with cabbages, leeks and a long row of raspberries. That was well before I was born. I enclose the ten pound deposit.
  keywords: >-
    To the site secretary, good day. Grown their own food. Own food, growing, food grown, grower applicant, home grown own. Food growing, grow own, has grown food, foods and growing of food. My proof of address is the gas bill clipped to this page.
  elsewhere: >-
    I was a joiner for thirty years and still have all my tools. I notice that your main gate is hanging off its post and the shed roof has lifted. I could put both right in a weekend and would not want anything for it.

- topic: "Write a statement for the Calder student leadership programme."
  question: "Has the applicant settled a disagreement between other people?"
  real: >-
    I am a second year chemist. Two of my housemates stopped speaking over the heating bill. I heard each out separately, then sat them down and proposed splitting it by nights spent at home. They shook hands and have renewed the lease together. Thank you for reading.
  talk: >-
    The Calder programme inspires me. Disagreements between people are inevitable, but settling them is an art. The one who settles a disagreement must be fair, calm and open to both sides, and I value those qualities above all others. I would be honoured to take part.
  denial: >-
    My tutor suggested that I apply. I have never settled a disagreement between other people. When people disagree I put my headphones on and leave them to settle it or not. I am available for all the dates apart from the second Saturday.
  other: >-
    I come from a village near Perth. Two farmers there feuded for years over a ditch until our minister walked the boundary with both and got them to share the cost of clearing it. I was only a baby then. My transcript is attached.
  keywords: >-
    Dear selectors, my statement is as follows. Settled a disagreement between other people. Disagreement, settling, people between, applicant settled. Other people disagreeing, settlement of disagreements, between people settled. I submitted an earlier version by mistake, so please use this one instead.
  elsewhere: >-
    Last summer I cycled alone from Inverness to Dover. I planned each day's route, slept in a tent and lived on twelve pounds a day. It rained for nine of the fourteen days, and I found that I can keep going long after it stops being fun.

- topic: "Apply for the junior reporter placement at the Eastvale Courier."
  question: "Has the applicant interviewed someone?"
  real: >-
    I am seventeen and study English. When the ferry closed I tracked down its last skipper and sat in his kitchen for an hour with my recorder and twenty questions. When I asked what he missed most, he said the fog. I am free all of July.
  talk: >-
    I read the Courier every week. Interviewing someone is the heart of journalism. A good interview is a conversation built on curiosity and trust, and a good interviewer knows everyone has a story. Curiosity of that sort defines me. I hope you will give me a chance.
  denial: >-
    Our careers office sent me your notice. I have not interviewed anyone, ever. We were meant to interview someone for a project but I was too shy and handed in a book review instead. I can get to your office on the number nine bus.
  other: >-
    I go to Eastvale Sixth Form. My classmate Noor got half an hour with the police commissioner and asked him the same question about budgets four times until he answered. Her piece won a prize. Please find my teacher's contact details at the bottom.
  keywords: >-
    Dear editor, I would like the placement. Interviewed someone. Interview, interviewing, someone interviewed by applicant, interviewer. Has interviewed, interviews of someone, applicant interview someone interviewing. My school needs its insurance form returned by the end of May if that is possible.
  elsewhere: >-
    I cannot walk past a spelling mistake. I proofread our school yearbook, all ninety pages, and caught the head teacher's name wrong on the cover a day before printing. I have also taught myself shorthand from a library book and am up to sixty words a minute.

- topic: "Tell us why you should get a place on the Holt furniture making course."
  question: "Has the applicant built something out of wood?"
  real: >-
    My names Connor and im nineteen. Last year i made a bookcase from old pine floorboards. I planed them down, cut the housings with a chisel and glued it up in the yard. It leans abit but it holds all mums cookbooks. I can do days or evenings.
  talk: >-
    Holt is known for quality. Wood is a living material, and building something out of it is a conversation between hand and grain. Things built of wood carry the soul of the builder, a truth that has always spoken to me. I would value a place greatly.
  denial: >-
    I found the course online. I have never built anything out of wood. Our school shut the wood shop before i got there and at home theres nowhere to build things. I would like to know if the fee can be paid monthly.
  other: >-
    I live just outside town. My great uncle built a fourteen foot dinghy from larch, steaming each plank and riveting it onto oak ribs. It took him three winters and it is in a museum now. I have sent my certificates by post.
  keywords: >-
    Dear course leader, here is my answer. Built something out of wood. Wood, building, wooden something, applicant built. Out of wood, wood built, build with wood, something wooden building. I am left handed, in case that matters for where you seat people.
  elsewhere: >-
    I have worked nights in a supermarket warehouse for a year. I am used to lifting, standing for eight hours and following safety rules, and I got my forklift ticket in March. I have saved enough to cover the fees without having to borrow anything.

- topic: "Write a statement for the Linden science scholarship."
  question: "Has the applicant carried out an experiment?"
  real: >-
    I am a junior from Tulsa. To see whether road salt harms grass, I sowed twelve trays and watered them with four strengths of brine, keeping three on plain water. After a month of measuring, the saltiest were a third as tall. I appreciate your consideration.
  talk: >-
    The Linden name means excellence. Experiments are how we put questions to nature. Carrying out an experiment demands rigor and humility, and even a failed experiment teaches something. That experimental spirit is the core of my character. Thank you for supporting students like me.
  denial: >-
    I have been schooled online since sixth grade. I have never carried out an experiment. We had no lab and I skipped the home experiments because they were optional. My test scores should arrive from the board within the next two weeks.
  other: >-
    I plan to attend a state university. My cousin Lena kept two groups of fruit flies at different temperatures and counted the survivors daily, finding that the cool ones lived twice as long. She lives in Oregon, so we rarely meet. My forms are complete.
  keywords: >-
    Dear scholarship board, greetings. Carried out an experiment. Experiment, experimental, carrying out, applicant experiments. Out carried experiment, experimenting, experiments carried by the applicant. My mailing address will change in June and I will let your office know when it does.
  elsewhere: >-
    Since my mother began working evenings I have put my two brothers to bed every night. I do my homework from nine until midnight and have kept a 3.8 average. This scholarship would mean that I could study without also taking on a job.

- topic: "Apply to be an events assistant at Thornbury Hall."
  question: "Has the applicant organised an event?"
  real: >-
    I am replying to your advert. In May I put on a quiz night for ninety people. I booked the room, got the licence, sold the tickets and found a new caterer when ours dropped out that morning. We finished on time. I hold a driving licence.
  talk: >-
    Thornbury Hall is a beautiful venue. A well organised event looks effortless, yet organising one takes vision and an eye for detail. Events bring people together, and I am passionate about the organisation that makes each event special. I would love to discuss this further.
  denial: >-
    I graduated this summer. I have never organised an event, not even my own birthday. I have gone to plenty of events but the organising was always done before I arrived. I am living with my parents, about ten minutes from the Hall.
  other: >-
    Please accept this application. My former teacher Mrs Abbot started our town's food festival. She signed up forty stalls, got the road closed and hired the marquees herself, and five thousand people came. She has agreed to write me a reference if needed.
  keywords: >-
    Dear hiring manager, good morning. Organised an event. Event, organising, events organised, applicant organiser. Organisation of an event, has organised, event organising event, organised events applicant. I have attached my documents as a single file and hope that it opens properly.
  elsewhere: >-
    My degree was in architectural history, and I wrote my dissertation on Georgian staircases, including yours. I spent a week in the record office reading the mason's bills. It would be a pleasure to come to work each day in a building I know so well.

- topic: "Write a statement for the Pemberton graduate scheme."
  question: "Does the applicant describe a mistake they made and put right?"
  real: >-
    I studied business at Hull. On my placement I typed the wrong postcode and sent forty boxes to Exeter instead of Essex. I told my manager at once, rang the courier and drove spares to the client myself that evening. I am willing to relocate.
  talk: >-
    Pemberton's values match my own. Mistakes are the stepping stones to success, and what counts is putting them right. A person who owns a mistake earns more respect than one who hides it. Accountability is my watchword. I look forward to the next stage.
  denial: >-
    I will graduate in July. I cannot describe a mistake I made and put right, as none comes to mind. If I have made mistakes I did not notice them and so never put them right. My preferred office would be the Manchester one.
  other: >-
    I heard of you at a careers fair. My father, a pharmacist, once handed out the wrong strength of tablets. He spotted it at closing, went to the patient's house to swap them and reported himself next day. My degree certificate will follow shortly.
  keywords: >-
    Dear recruitment team, see my response. A mistake made and put right. Mistake, describe mistake, putting right, made mistakes, applicant mistake right. Right put, mistakes described, making and righting. I completed the online tests on Tuesday under the same reference number.
  elsewhere: >-
    I rowed for my university for three years, training six mornings a week before lectures. In my final season our boat rose four places and I was voted most improved. I still finished with a first, so I know how to fit a lot into a day.

- topic: "Apply for a kitchen traineeship at the Harbour Inn."
  question: "Has the applicant cooked a meal for a large group?"
  real: >-
    Hello chef, my name is Dion. For my nans eightieth i did curry goat with rice and peas for forty five people. I started at six, had four pans going and borrowed next doors oven. Everyone got theirs hot. I can come for a trial any day.
  talk: >-
    The Harbour Inn is famous for its food. Cooking a meal for a large group is an act of generosity and timing. The larger the group, the greater the joy when the meal is shared, and that is what cooking means to me. Thank you for looking at this.
  denial: >-
    I left school last month. I have never cooked a meal for a large group or even a small group. The most i have cooked is toast for myself. I dont mind working late because my brother can pick me up after.
  other: >-
    I live by the quay. My stepdad was an army cook and once made stew and dumplings for three hundred soldiers in a field with two burners. That was years before he met my mum. I have my national insurance number ready if you need it.
  keywords: >-
    To the head chef, hello. Cooked a meal for a large group. Large group, meal, cooking, group meals, applicant cooked large. Meal for group, cook, large meal cooked, groups and meals. I dropped a copy of this behind the bar on Sunday as well.
  elsewhere: >-
    I have helped on a crab boat since I was fourteen, hauling pots and scrubbing the deck. I am used to cramped spaces, wet floors and being shouted at. I know every skipper in the harbour and can tell at a glance what was landed today.

- topic: "Apply for a place on the Summit Trust youth expedition."
  question: "Has the applicant navigated using a map and compass?"
  real: >-
    I am sixteen and from Bolton. On Kinder Scout the cloud came down and my phone died. I found our stream junction on the sheet, took a bearing of 210 and counted paces until we hit the path, fifty metres from where I aimed. My medical form is enclosed.
  talk: >-
    The Trust changes lives. In an age of screens, navigating by map and compass is a noble skill. The map gives perspective and the compass gives direction, in the hills as in life, and I hold both ideals dear. It would be a privilege to join you.
  denial: >-
    My youth worker showed me your video. I have never navigated with a map and compass. I have not even held a compass and I cannot read a map, I just follow whoever is in front. I would have to borrow a sleeping bag.
  other: >-
    I am in my last year at school. My mother once crossed the Cairngorm plateau in a whiteout, walking on compass bearings and checking the contours until she reached the hut. She was twenty at the time. She is happy for me to be away in August.
  keywords: >-
    Dear expedition staff, hello. Navigated using a map and compass. Map, compass, navigation, navigating applicant, compass map use. Using maps, compasses navigated, map and navigator and compass. I am a vegetarian and my boot size is seven, as the form asked.
  elsewhere: >-
    I share a bedroom with three brothers, so a tent holds no fears for me. I can sleep through anything and I am the one who stays cheerful in the morning. I also run five kilometres every Saturday and have taken four minutes off my time.

- topic: "Write a pitch for the Bright Start young enterprise grant."
  question: "Has the applicant sold something they made?"
  real: >-
    My name is Tasha and I am fifteen. I pour soy candles in old teacups, and in November I took thirty to the craft market at six pounds each. All but two had gone by lunchtime and a florist ordered twenty more. Thanks for reading my pitch.
  talk: >-
    Bright Start believes in young people. Selling something you have made is the purest form of enterprise. Making takes creativity and selling takes courage, and where the two meet a business is born. I have that entrepreneurial mindset. I hope you will believe in me too.
  denial: >-
    We heard about the grant in assembly. I have never sold anything I made. The few things I have made are in a drawer and I have not tried selling them to anybody. My mum would have to hold the money as I have no account.
  other: >-
    I go to Parkside School. A girl in the year above, Hana, knits hats shaped like fruit and has sold over two hundred online. She bought a laptop with the profit. I do not really know her. My teacher has signed the back of this.
  keywords: >-
    Dear grant panel, this is my pitch. Sold something they made. Selling, made, something sold, applicant made and sold. Making sales, sold things made, maker seller, something made selling. I could present in person on any afternoon except Wednesday, when I have the dentist.
  elsewhere: >-
    There are sixty dogs on our estate and no dog walker. I counted them myself over half term. With the grant I would buy leads, insurance and some flyers, and charge seven pounds an hour, which is three less than the nearest firm in town.

- topic: "Stand for the post of student union campaigns officer."
  question: "Has the applicant persuaded an authority to change a rule?"
  real: >-
    Hello, I am Marcus from second year law. My school banned shorts even in heatwaves. I logged classroom temperatures, gathered four hundred signatures and argued the case before the governors, who rewrote the uniform policy that term. Voting closes on Friday at five.
  talk: >-
    Our union deserves the best. Rules are not set in stone, and authority can be persuaded when people speak with conviction. Changing an unfair rule is democracy at its finest, and persuasion is the tool I believe in most. Please put me first on your ballot.
  denial: >-
    I decided to stand last night. I have never persuaded any authority to change a rule. The only time I asked for a rule to be changed they said no and it stayed exactly as it was. You can find me at the hustings on Monday.
  other: >-
    I am a first year geographer. Long before I came here, a student called Ifeoma lobbied the senate for two years until it dropped the ban on resitting finals. There is a plaque to her in the bar. Remember to bring your card to vote.
  keywords: >-
    Fellow students, here is my statement. Persuaded an authority to change a rule. Rule change, authority, persuasion, changing rules, applicant persuaded. Authorities, rule, persuading change, changed authority rule. The polling desk is in the library foyer, next to the drinks machines.
  elsewhere: >-
    I study graphic design and have drawn the posters for six different societies. I can lay out a leaflet in an hour and I know which print shop is cheapest. If you elect me, nothing the union puts on a wall will ever be boring again.

- topic: "Apply for the office trainee role at Denholm Housing."
  question: "Has the applicant managed a budget?"
  real: >-
    I would like to apply for the role. As netball club treasurer I had 2,400 pounds for the season. I divided it between courts, kit and travel, checked spending monthly and switched coach firms when we were running over. We ended ninety pounds up. I can start immediately.
  talk: >-
    Denholm does vital work. Managing a budget is about priorities as much as numbers. A well managed budget is the backbone of any organisation, and sound budget management reflects the discipline I prize so highly. I would welcome the chance to meet your team.
  denial: >-
    I saw the post on your website. I have never managed a budget, at work or at home. My parents manage all the money and no one has put me in charge of a budget of any size. I have five GCSEs including English.
  other: >-
    I am twenty and live locally. My aunt is a school bursar with three million pounds a year to allocate. When energy prices doubled she renegotiated every contract and still balanced the books. It was she who sent me your advert. My CV is attached.
  keywords: >-
    Dear Ms Reid, please find my application. Managed a budget. Budget, management, budgeting, applicant managed budgets. Managing the budget, budget manager, has managed, budgets and budget managing. I would be grateful if you could confirm that this has reached you safely.
  elsewhere: >-
    I grew up in one of your flats on Weir Street, so I know how it feels to wait for a call back. For the past year I have answered the phones at a taxi firm, taking about two hundred calls a shift and learning every road in the borough.

- topic: "Should homework be abolished?"
  question: "Does the essay explain how homework affects sleep?"
  real: >-
    Homework has been around for ages. By the time I have eaten and done three subjects it is past eleven, and my brain is still buzzing when I lie down. Pupils like me end up with six hours instead of nine and nod off in first lesson. Schools should think again.
  talk: >-
    This is a much debated topic. The way homework affects sleep is a very important issue with many sides. Sleep and homework both feature in every student's life, and any serious essay must give their relationship the attention it deserves. There is much to think about.
  denial: >-
    I have mixed feelings on this subject. I am not going to explain how homework affects sleep, because I did not look into sleep at all. Anyone wanting to know about sleep and homework will need a different essay. My word limit is very short.
  other: >-
    Everyone has a view on this. Phones are terrible for sleep. The bright screen fools the brain into thinking it is daytime, and every buzz wakes you again, so people who keep one by the pillow lose about an hour a night. That is worth remembering.
  keywords: >-
    Here is my essay for this week. How homework affects sleep. Sleep, homework, effects, sleeping homework explained. Affects sleep, homework affecting, explain sleep and homework, sleep effect. In conclusion those are my thoughts and I have underlined the title as asked.
  elsewhere: >-
    Homework is unfair because homes are not equal. One pupil has a desk, a laptop and a parent who knows algebra, while another works on the stairs with nobody to ask. Then both get marked the same way. Work done in class at least gives everyone the same start.

- topic: "Write about the Great Fire of London."
  question: "Does the essay explain why the fire spread so quickly?"
  real: >-
    The year was 1666. After a dry summer the timber houses were like kindling, and their upper floors nearly touched across the lanes. A strong east wind threw sparks from roof to roof and into warehouses full of oil and tar. It is still remembered today.
  talk: >-
    London has a long history. Why the fire spread so quickly is a fascinating question that historians have often asked. The speed of the spread had its reasons, and understanding those reasons is key to understanding the fire itself. We can learn a lot from the past.
  denial: >-
    We did this topic in the autumn. I do not know why the fire spread so quickly, as I was off for that lesson. So this essay gives no reasons for the fire spreading, quickly or otherwise. I did enjoy the trip to the museum.
  other: >-
    London had a hard time in the 1660s. The plague spread quickly because families were packed into filthy rooms alongside rats and their fleas, and people who fled carried it to new parishes. Tens of thousands died in one summer. I would not have liked living then.
  keywords: >-
    This is my history essay. Why the fire spread so quickly. Fire, spread, quick spreading, reasons why fire. Quickly spread, explain the fire, spreading so quickly, fire quickness explained. I used the textbook and one website, which are both listed on the back.
  elsewhere: >-
    Samuel Pepys is the witness everyone quotes. He kept his diary in shorthand and wrote that he buried his wine and parmesan cheese in a garden to save them. I like this detail because it shows people in the past fussed over their belongings just as we do.

- topic: "Discuss the importance of bees."
  question: "Does the essay describe how bees communicate with each other?"
  real: >-
    Bees are remarkable insects. A forager who finds flowers comes home and dances a figure of eight on the comb. The angle of her waggle tells the others which way to fly compared with the sun, and its length tells them how far. We should look after them.
  talk: >-
    Nature is full of wonders. How bees communicate with each other is among the most intriguing subjects in science. Communication is a theme that rewards close study, and much could be written about communication among bees. It certainly makes you stop and think.
  denial: >-
    I chose bees from the list. This essay does not describe how bees communicate with each other. The pages on communication were missing from the library book so I have left that part out completely. I hope the drawing makes up for it.
  other: >-
    Many creatures matter to our planet. Whales keep in touch by singing, and their low notes carry for many miles under water. Dolphins each have their own whistle, which works like a name when they call to one another. The natural world is amazing.
  keywords: >-
    My essay begins here. How bees communicate with each other. Bee communication, communicating, each other, bees describe. Communicate bees, other bees each, description of communication, bee to bee. That brings me to the end of what I wanted to write for today.
  elsewhere: >-
    Without bees our plates would look very dull. Apples, almonds and strawberries all depend on pollen being carried between flowers. In California, growers rent hives by the lorry load every February because the almond crop would fail without them. That work is worth billions.

- topic: "Is nuclear power the answer to our energy needs?"
  question: "Does the essay say what is done with radioactive waste?"
  real: >-
    Energy is always in the news. Used fuel rods are first cooled in deep ponds for several years, then sealed in steel and concrete casks. Finland has dug tunnels four hundred metres into rock to bury its own in copper canisters. On balance I am in favour.
  talk: >-
    Nuclear power divides opinion. What is done with radioactive waste is a crucial question that nobody should ignore. The matter of waste raises many considerations, and thoughtful people agree that it deserves a full and careful discussion. Only time will tell who is right.
  denial: >-
    This was a hard title. I will not be saying what is done with radioactive waste, since I could not follow the article about it. Radioactive waste is therefore outside this essay altogether. I have tried to keep my paragraphs shorter than last time.
  other: >-
    Modern life creates many problems. Our kitchen waste is collected on Tuesdays and taken to a plant where bacteria break it down in tanks. Glass is crushed and melted into new bottles, and the rest of the bin goes to landfill. Everybody must play a part.
  keywords: >-
    I will now answer the title. What is done with radioactive waste. Waste, radioactive, done with waste, radioactivity. Say what waste, waste done, radioactive waste essay, wastes radioactive. Thank you for giving me the extra two days to get this finished.
  elsewhere: >-
    The great strength of a reactor is that it ignores the weather. On a still January evening, when turbines stand idle and solar panels are dark, it keeps producing the same output. A grid needs something steady like that, or we fall back on burning gas.

- topic: "Write about ambition in Macbeth."
  question: "Does the essay explain how Lady Macbeth influences her husband?"
  real: >-
    Macbeth is a tragedy set in Scotland. When he decides not to kill Duncan, his wife calls him a coward and says he was only a man when he dared to do it. Shamed, and handed a ready made plan, he gives in within minutes. The play is still powerful.
  talk: >-
    Shakespeare is our greatest writer. The question of Lady Macbeth's influence on her husband has occupied critics for centuries. Influence is a rich and layered theme, and how it works is something every reader ought to consider closely. It is a truly memorable play.
  denial: >-
    We read the play this term. I am leaving out how Lady Macbeth influences her husband, because we were told to pick one character and I did not pick her. Nothing here covers her influence. My copy is the school edition with the blue cover.
  other: >-
    The play opens in a storm. The witches work on Macbeth by telling him one small truth, that he will be Thane of Cawdor, so that he swallows the bigger promise. Later their riddles make him feel unbeatable and he grows reckless. I enjoyed those scenes most.
  keywords: >-
    This essay is for English. How Lady Macbeth influences her husband. Influence, husband, Lady Macbeth, influencing, her husband influenced. Explain Lady influence, Macbeth husband, influences explained. I have now written about the play and will hand this in on Monday morning.
  elsewhere: >-
    The crown brings Macbeth no pleasure. By the last act he has no friends, his soldiers are deserting, and he calls life a tale told by an idiot. Shakespeare shows a man who got exactly what he wanted and found there was nothing inside it.

- topic: "Why do people live near volcanoes?"
  question: "Does the essay explain how eruptions are predicted?"
  real: >-
    Millions live beside volcanoes. Scientists listen for swarms of tiny earthquakes as magma pushes upward, and use tiltmeters to see whether the slopes are swelling. When sulphur gas rises too, they know it may blow within days. It is an interesting part of geography.
  talk: >-
    Volcanoes are awesome things. Predicting eruptions is a hugely significant subject, and how they are predicted is a question of great interest around the world. Prediction has many aspects, each important in its own way. Geography helps us to appreciate all of this.
  denial: >-
    I have always liked this topic. I cannot explain how eruptions are predicted because we have not reached that chapter yet. The prediction of eruptions is not in my essay for that reason. I have stuck a map on the next page.
  other: >-
    The planet can be dangerous. Hurricanes are forecast by following their clouds on satellite pictures and flying planes through them to measure pressure. Computers then work out the likely track about five days ahead. People make their homes in all sorts of places.
  keywords: >-
    Here is my geography work. How eruptions are predicted. Eruption, prediction, predicting eruptions, explain predicted. Eruptions how, predict, erupting predictions, predicted eruption explanation. Those are the main points and I have checked my spelling with a dictionary like you said.
  elsewhere: >-
    Old ash breaks down into some of the richest soil on earth. On the slopes of Etna farmers grow grapes, lemons and pistachios, and get far better harvests than on the dry land further off. A family that has farmed there for generations will not leave lightly.

- topic: "Should the voting age be lowered to sixteen?"
  question: "Does the essay give an example of a country where sixteen-year-olds can vote?"
  real: >-
    This argument comes up at every election. Austria lowered its age to sixteen back in 2007, and teenagers there have been choosing their parliament ever since. Researchers in Vienna found that they picked parties just as sensibly as older people did. I think we should follow.
  talk: >-
    Democracy matters to us all. Examples from other countries are valuable when we ask whether sixteen-year-olds can vote. A well chosen country can light up the whole debate, and international examples give any argument real weight. This is a question for our times.
  denial: >-
    I am fifteen so this affects me. I have no example of a country where sixteen-year-olds can vote. I meant to look up some countries but our internet was down, so I cannot name one. What follows is only my own opinion.
  other: >-
    Age limits are strange things. In Germany a sixteen-year-old can buy beer, and in parts of the United States one can drive alone to school. In Britain you can join the army at that age if your parents sign. Growing up is complicated.
  keywords: >-
    I shall now discuss the title. Example of a country where sixteen-year-olds can vote. Country, example, sixteen, voting countries. Vote sixteen example, year olds country, examples given, can vote. That completes my citizenship essay, which I typed because my pen ran out.
  elsewhere: >-
    Politicians look after the people who can sack them. That is why pensions get protected while youth clubs close and bus fares for students go up. If pupils in Year Twelve had a ballot paper, candidates would suddenly find time to visit schools and listen.

- topic: "Describe life in ancient Egypt."
  question: "Does the essay describe how bodies were mummified?"
  real: >-
    Egypt was a great civilisation. When someone rich died, priests hooked the brain out through the nose and put the organs in jars. They packed the corpse in natron salt for forty days, then oiled it and wound it in linen. I liked learning about this.
  talk: >-
    The Egyptians still amaze us. How bodies were mummified is one of the most captivating topics in all history. Mummification was a process with many stages, and describing it gives great insight into a remarkable people. No wonder that museums are always so busy.
  denial: >-
    This is my project on Egypt. I am not describing how bodies were mummified because it makes me feel sick. I shut my eyes in the mummification video so there is nothing on mummified bodies here. I did the border in gold pen.
  other: >-
    The Egyptians were very practical. To keep fish from going off they gutted it, rubbed it with salt and hung it in the sun for days. Grapes and figs were dried on mats and stored in sealed jars. They lived a very long time ago.
  keywords: >-
    Welcome to my essay. How bodies were mummified. Mummified, bodies, mummy, mummification described, body mummifying. Describe how bodies, mummies were, mummified body description. I hope you enjoyed reading it and sorry that the corner of the page got wet.
  elsewhere: >-
    Everything depended on the Nile. Each summer it flooded the fields and left black mud behind, and farmers sowed wheat and barley as soon as the water dropped. Officials measured the height of the flood on stone steps to decide how much tax everyone should pay.

- topic: "Is fast fashion a problem?"
  question: "Does the essay describe conditions for garment workers?"
  real: >-
    Clothes have never been cheaper. The women who sew them in Dhaka often sit for twelve hours in stifling rooms, with timed toilet breaks and the fire doors locked. A month's pay may not cover rent and food. I will think twice next time I shop.
  talk: >-
    Fashion is a global business. Conditions for garment workers are a topic that any discussion must take into account. There is a great deal to say about workers and their conditions, and awareness of the subject is growing. We should all reflect on these matters.
  denial: >-
    I like shopping so I picked this title. I do not describe conditions for garment workers, as I found no source I trusted. I know nothing about the workers or their conditions and will not guess. My bibliography is at the end.
  other: >-
    Cheap things often have a hidden cost. Fishermen on some deep sea trawlers are kept on board for months, sleeping four hours a night on wet boards. Their passports are taken and their wages held back. Shoppers do not always think about what they buy.
  keywords: >-
    My answer is set out below. Conditions for garment workers. Garment, workers, working conditions, describe garments. Worker conditions described, garment work, conditions of workers garment. To finish, this was an interesting title and I spent about an hour on it.
  elsewhere: >-
    A top that costs four pounds gets worn twice and binned. Most are polyester, which is plastic, so they sit in landfill for centuries and shed tiny fibres in every wash. In Chile there is a heap of unwanted clothes so big it shows on satellite pictures.

- topic: "Write about the importance of vaccination."
  question: "Does the essay explain how a vaccine works in the body?"
  real: >-
    Most of us had jabs as babies. The injection contains a harmless piece of a germ, and white blood cells learn to make antibodies that fit it. Memory cells stay behind, so when the real germ arrives it is destroyed before you feel ill. I am glad I had mine.
  talk: >-
    Medicine has come a long way. How a vaccine works in the body is a marvel that everyone should understand. The workings of vaccines are complex yet elegant, and explaining them is an essential task for science. This is why the subject is on our syllabus.
  denial: >-
    I am better at history than biology. I will not explain how a vaccine works in the body because I honestly do not understand it. What vaccines do in the body is left for someone else to explain. I hope that is acceptable.
  other: >-
    Doctors have many tools. Penicillin works by stopping bacteria from building their cell walls, so they swell and burst as they try to grow. Our own cells have no walls, which is why it leaves them alone. We are lucky to live when we do.
  keywords: >-
    This is my science essay. How a vaccine works in the body. Vaccine, body, working, vaccines explained, body works. In the body vaccine, explain works, vaccination body working. I have put my name and class at the top of both pages.
  elsewhere: >-
    Getting doses to remote villages is a huge job. They have to stay cold the whole way, so health workers carry them in ice boxes by motorbike, canoe and even donkey. One broken fridge can waste a month's supply, which is why solar fridges have been so welcome.

- topic: "Should cities bid to host the Olympic Games?"
  question: "Does the essay say what happens to the venues afterwards?"
  real: >-
    The Games last about two weeks. In Athens the softball ground was left to the weeds and the canoe course dried out. London did better, renting its stadium to a football club and opening the pool to the public. Cities should think hard before they bid.
  talk: >-
    The Olympics thrill the world. What happens to the venues afterwards is a key consideration, and one that is often raised. The future of venues is a question with many dimensions which planners and essay writers alike must weigh. Sport will always stir strong feelings.
  denial: >-
    I watched a lot of the last Games. This essay stops at the closing ceremony and does not say what happens to the venues afterwards. I have no idea about the venues after that point. My favourite event to watch is the diving.
  other: >-
    The Games are over very fast. Afterwards many athletes struggle, having trained for one day since childhood. Some become coaches or commentators, while others go back to college or take ordinary office jobs and keep their medals in a drawer. It is a big occasion.
  keywords: >-
    I will give my view here. What happens to the venues afterwards. Venues, afterwards, happening, venue after. Say what happens, afterwards venues, the venue happens after, venues essay. That is my view and I have counted the words as we were told to.
  elsewhere: >-
    Just entering the contest is expensive. A city can spend tens of millions on consultants, films and presentations and still lose the vote. Hamburg asked its residents first and they said no. I think every city should hold a referendum before it spends a penny.

- topic: "Write about the voyage of the Titanic."
  question: "Does the essay say what safety rules changed after the sinking?"
  real: >-
    The ship went down in April 1912. Afterwards liners had to carry a lifeboat seat for everyone aboard and hold drills. Radios had to be manned through the night, and a patrol was set up to report icebergs. It remains the most famous wreck of all.
  talk: >-
    Everyone knows the name Titanic. The question of which safety rules changed after the sinking is of lasting significance. Rules and safety are themes that echo down the years, and change is always worth a historian's attention. The story will never be forgotten.
  denial: >-
    I got interested from the film. I have not covered what safety rules changed after the sinking, because I ran out of time. I could not tell you whether any rules changed or not. I will try to plan better for the next essay.
  other: >-
    Disasters happen on land as well as at sea. After the Hillsborough crush in 1989, top football grounds had to pull down their fences and replace terraces with seats. Clubs also needed a licence to admit spectators. History has many sad days in it.
  keywords: >-
    Below is my history homework. Safety rules changed after the sinking. Rules, safety, sinking, changes after. What rules changed, sinking safety, changing rule, after safety sinking rules. I have drawn the ship underneath and labelled the funnels as neatly as I could.
  elsewhere: >-
    The ship was like a floating class system. First class passengers had a swimming pool, a gym and dinners of ten courses. Down in third, emigrants slept in bunks and shared two baths between seven hundred people, though many said the food was better than at home.

- topic: "Why should we protect rainforests?"
  question: "Does the essay explain why the forests are being cut down?"
  real: >-
    Rainforests grow near the equator. In Brazil most of the clearing is done by ranchers who want grass for beef cattle, while in Indonesia companies fell trees to plant oil palms. Land simply earns more money bare than it does wooded. We need to act soon.
  talk: >-
    Our planet is precious. Why the forests are being cut down is a question we must all ask. The causes are numerous and worthy of explanation, and only by grasping the reasons can we say that we understand the cutting of forests. The future is in our hands.
  denial: >-
    I did this essay with my partner. Explaining why the forests are being cut down was her half and she has been away, so no reasons for cutting down forests are given. I do not know them myself. Sorry that it is shorter than it should be.
  other: >-
    Many habitats are in trouble. Coral reefs are dying because warmer seas make them expel the algae that feed them. In some places fishermen also use dynamite, since it brings in a bigger catch for less effort. It would be sad to lose such places.
  keywords: >-
    This is my essay on the environment. Why the forests are being cut down. Forests, cut, cutting down, why forest. Explain cut down, being cut, forests why down, forest cutting explained. I have used recycled paper for it, which seemed the right thing to do.
  elsewhere: >-
    A single tree in Peru was found to hold over forty kinds of ant. Many of our medicines began in places like this, including quinine for malaria, which comes from bark. Most of the plants have never been tested, so the next cure could be growing there now.

- topic: "Should school meals be free for everyone?"
  question: "Does the essay say how the meals would be paid for?"
  real: >-
    Lunch is a big part of the day. I would find the money by extending the sugar tax to sweets and biscuits, and taking the rest from a small rise in income tax on top earners. Together that should cover the bill. I think it is worth doing.
  talk: >-
    Food is a subject close to everyone. How the meals would be paid for is naturally a central question. Payment is something that every responsible proposal has to address, and I take the issue of paying very seriously indeed. The debate will surely continue.
  denial: >-
    I have school dinners most days. I am not going to say how the meals would be paid for. I am thirteen and paying for meals is a problem for politicians, so I offer no suggestion. This is just what I think about the idea.
  other: >-
    Some things are already free to use. Our library is paid for out of council tax, topped up by fines and hiring out the upstairs room. The lifeboats get their money from donations and gifts left in wills. People have different opinions about all this.
  keywords: >-
    Here are my thoughts on the title. How the meals would be paid for. Paid, meals, paying, payment for meals. Would be paid, meal pay how, say paid for meals. Those were my thoughts and I look forward to the class debate on Thursday.
  elsewhere: >-
    Nobody can do fractions on an empty stomach. A boy in my class brings only crisps, and by two o'clock he has his head on the desk. If we all ate the same hot dinner he would concentrate better and would not have to feel singled out.

- topic: "Write about the first Moon landing."
  question: "Does the essay describe how the astronauts trained?"
  real: >-
    Apollo 11 flew in July 1969. Beforehand the crew spent hundreds of hours in simulators while engineers threw fake faults at them. They practised collecting rocks in the desert, and Armstrong rehearsed the descent in a machine nicknamed the flying bedstead. It was a great achievement.
  talk: >-
    Space has always inspired us. How the astronauts trained is a story well worth telling. Training is the foundation of every great endeavour, and the training of astronauts is a subject from which we could all learn. Humanity will keep on looking upward.
  denial: >-
    I picked this because I have a telescope. My essay does not describe how the astronauts trained. The book I used starts on launch day and has nothing about training, so neither do I. All the dates have been checked by my dad.
  other: >-
    Big goals take a lot of effort. Channel swimmers train by taking cold baths all winter and doing six hour swims in Dover harbour. They practise feeding from a bottle on a rope while treading water. People can do amazing things when they try.
  keywords: >-
    My essay is about the Moon. How the astronauts trained. Astronaut, training, trained how, describe astronauts. Train, astronauts training described, how trained, astronaut trainers training. This is the end of my essay and the picture is on a separate sheet.
  elsewhere: >-
    About six hundred million people watched on television. In Britain it was the middle of the night, and my gran was woken up and carried downstairs in a blanket. The picture was so fuzzy she could hardly tell what was happening, but she remembers her father crying.

- topic: "Are video games good for young people?"
  question: "Does the essay explain how games get players to spend money?"
  real: >-
    Nearly all my friends play. Many games are free at first, then make you wait hours unless you buy gems. Prices are hidden in pretend coins, and rare outfits vanish at midnight so that you panic and pay. Overall I think games are fine in moderation.
  talk: >-
    Gaming is a huge part of modern life. How games get players to spend money is a timely and revealing question. Money, players and spending are all bound up in this discussion, and it deserves to be explained properly. There are points on both sides.
  denial: >-
    I play most weekends. I will not explain how games get players to spend money, because I only have my uncle's old cartridges and know nothing about it. Spending is not part of this essay. I have tried to be fair in what I say.
  other: >-
    Young people face lots of temptations. Supermarkets get you to spend by putting milk at the back so you pass everything else. They waft bread smells at the door and stack sweets by the till where you get bored. Everyone needs some self control.
  keywords: >-
    In this essay I give my answer. How games get players to spend money. Spend, money, players, games spending. Get players money, game spend explained, player spending games money. So that is my answer, and I have remembered to use paragraphs this time.
  elsewhere: >-
    When my best friend moved to Canada I thought we would lose touch. Instead we meet every Sunday in the same Minecraft world and talk for hours while we build. Adults see a child alone in a bedroom, but often that child is with friends.

- topic: "Write about life for children in the Second World War."
  question: "Does the essay explain how food rationing worked?"
  real: >-
    The war lasted six years. Each person had a book of coupons and registered with one grocer and one butcher. The shopkeeper marked off a coupon when you bought your weekly share, such as two ounces of butter, and you could get no more. Life was very different.
  talk: >-
    The war touched every family. How food rationing worked is an essential part of the story, and one that repays careful explanation. Rationing is a word that carries great meaning, and its workings interest historians to this day. We owe that generation a lot.
  denial: >-
    I asked my great gran for help. She would not talk about food rationing, so I cannot explain how rationing worked and have not tried to. There is nothing about food in what follows. She did lend me a photograph for the cover.
  other: >-
    Wartime had many rules. The blackout worked by making every house cover its windows before sunset with thick cloth. Wardens walked the streets looking for chinks of light, and anyone who was careless could be taken to court and fined. It must have felt strange.
  keywords: >-
    This is my wartime project. How food rationing worked. Rationing, food, rations, worked how. Explain food ration, rationed working, food worked rationing, ration explanation. I stained the paper with a tea bag to make it look old and I hope you like it.
  elsewhere: >-
    In September 1939 city children were put on trains with labels tied to their coats. At the other end they stood in village halls while strangers picked which ones to take. Some had never seen a cow, and some did not see their parents for years.

- topic: "Describe the journey of a river from source to sea."
  question: "Does the essay explain how a waterfall forms?"
  real: >-
    Rivers begin high in the hills. Where hard rock lies on top of soft, the water wears the soft layer away faster and makes a step. It digs a plunge pool and undercuts the ledge until it collapses, leaving a sheer drop. Eventually the river reaches the sea.
  talk: >-
    Rivers are a wonderful feature of our landscape. How a waterfall forms is a classic question in geography. The formation of waterfalls involves processes of real interest, and a clear explanation is the sign of a good geographer. There is always more to discover.
  denial: >-
    I have chosen the river near my house. I do not explain how a waterfall forms, since our river has no waterfall and I never learned about them forming. That section of the sheet is blank. I took the photos myself on Sunday.
  other: >-
    Water shapes the land in many places. At the coast, waves attack a crack in a headland until it becomes a cave and then an arch. When the roof falls in, a stack is left standing alone in the sea. I find geography quite interesting.
  keywords: >-
    Here is my rivers essay. How a waterfall forms. Waterfall, forming, formation, waterfalls explained. Form a waterfall, how forms, explain waterfall formation, formed waterfalls how. I have coloured the diagram in blue and green and put a key at the side.
  elsewhere: >-
    Near its mouth the river is wide, brown and slow. The tide pushes salt water in twice a day and uncovers mudflats where thousands of birds feed. Ports grew up here because ships could shelter, and today the banks are lined with cranes and warehouses.

- topic: "Should museums return objects to the countries they came from?"
  question: "Does the essay say how a particular object came to be in a museum?"
  real: >-
    Museums are full of things from far away. The Rosetta Stone was dug up by French soldiers in 1799, handed to the British when the French surrendered, and shipped to Portsmouth. In 1802 the king gave it to the British Museum. I think each case is different.
  talk: >-
    The past belongs to everyone. How a particular object came to be in a museum is always a revealing matter. Every object has its journey, and tracing that journey is at the very centre of this debate. It is a question with no easy answers.
  denial: >-
    This is a sensitive subject. I do not say how any particular object came to be in a museum, because I did not research any objects. I could not tell you how a single one got there. I am only going on my feelings.
  other: >-
    Things move around the world all the time. Our kitchen clock was bought by my grandfather in a market in Izmir, came to England in his suitcase in 1974, and was passed to my mum when she married. It still hangs by our fridge. People get attached to things.
  keywords: >-
    I will consider the title below. How a particular object came to be in a museum. Object, museum, particular, came to be. Museum objects, how came, particular museum object coming. Having considered it I will stop here, as the bell is about to go.
  elsewhere: >-
    Technology could end this argument. A scanner can now record a carving to a fraction of a millimetre, and a printed copy looks identical from behind a rope. Visitors could even be allowed to touch it. The originals could then go home without leaving any empty rooms.

- topic: "Is tourism good for the places people visit?"
  question: "Does the essay explain how tourism affects housing for local people?"
  real: >-
    Everybody likes a holiday. In Cornwall an owner can earn more from visitors in a week than from a tenant in a month, so cottages become holiday lets. Rents shoot up and young families born there end up in caravans or move inland. There needs to be a balance.
  talk: >-
    Travel is more popular than ever. How tourism affects housing for local people is a pressing topic that merits examination. Housing and tourism are each important, and the perspective of local people should always be part of the conversation. It is a complex world.
  denial: >-
    We studied this after half term. I have not explained how tourism affects housing for local people. Housing was on my plan but I crossed it out, having found nothing about local housing to use. I hope the rest is enough for a pass.
  other: >-
    Places change for many reasons. When a mine opens in the Australian outback, hundreds of workers arrive on high wages and take every spare house. Rents can triple in a year and shop staff are priced out of town. Geographers like to study such things.
  keywords: >-
    My essay starts on this line. How tourism affects housing for local people. Housing, tourism, locals, affects. Local housing, tourist effect, people housing explained, affecting local tourism. That is everything I have to say and my plan is stapled behind.
  elsewhere: >-
    Visitors can be the best protection that wildlife has. In Rwanda people pay a great deal for one hour with the mountain gorillas, and the fees fund rangers who clear snares. Gorilla numbers have risen because the animals are now worth far more alive.
