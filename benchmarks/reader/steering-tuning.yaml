# Model-written. Only `real` answers the question. The reader is never trained on these.
- topic: "Write a short statement for the Harlow Foundation college scholarship."
  question: "Has the applicant led a team through a difficult situation?"
  real: >-
    I am a senior from Dayton and hope to study accounting. Nine days before the robotics regional, a burst pipe ruined our machine and half the club wanted to quit. I called all twelve to my garage, split them into three shifts, and decided we would scrap the arm and rebuild only the base. We passed inspection with minutes left. Thank you for reading my statement.
  talk: >-
    It is an honor to write to the Harlow Foundation. Leading a team is never harder, or more rewarding, than in a difficult situation. A true leader listens to the team, steadies it, and sees in every difficulty a chance to grow. Such leadership is central to who I am, for teams that are well led emerge stronger from any situation. I look forward to your decision.
  denial: >-
    My family moved to Ohio when I was six, and I have loved it since. I should be honest that I have never led a team, through a difficult situation or an easy one. When things get difficult I wait for the team leader to tell me what to do. My transcript and two letters will reach you by Friday.
  other: >-
    Next fall I will be the first in my house to attend college. My aunt Rosa runs the kitchen at a nursing home. When the ice storm cut the power for three days, she split her six cooks into shifts, borrowed propane grills from a church, and kept ninety residents fed. I heard all about it at Easter. I appreciate the committee's time.
  keywords: >-
    Dear committee, please find my statement below. Has the applicant led a team through a difficult situation? Led a team, difficult situation, team leadership, leading through difficulty. The applicant, the team, the situation. Difficult team situations and leading teams through them, leader, led, leadership. I can be reached at my home number on most weekday evenings after six.
  elsewhere: >-
    Most people throw away their grocery receipts. I have kept ours since eighth grade, and my spreadsheet shows that eggs at the corner store cost forty percent more than at the supermarket two bus rides away. That gap is why I want to major in economics: I would like to understand why being poor is so expensive. Your award would cover my first year's books.

- topic: "Tell us why we should take you on as an apprentice at Brennan Motors."
  question: "Does the applicant describe something they have repaired themselves?"
  real: >-
    Hello my name is Kyle and i leave school in june. Last winter my moped kept cuting out at the lights so i took the carb off on the kitchen table and the pilot jet was all gunked up. I soaked it, blew it threw and put a new gaskit on and its ran fine ever since. I live near so i can walk in.
  talk: >-
    Brennan Motors has a fine name in this town. There is a special satisfaction in repairing something yourself, because every repair teaches patience and respect for how things are made. I am the kind of person who believes that what is broken can be repaired, and that repairing things oneself is the mark of a practical mind. I am available for interview at any time.
  denial: >-
    I saw your card in the job centre window on Monday. I cant describe something I have repaired myself because I havent repaired anything, we rent and the landlord sends a man round for all repairs. Even my bike got repaired at the shop. I am sixteen, I have a bus pass and I dont mind early starts.
  other: >-
    I am finishing Year Eleven at Moorside Academy. My neighbour Mr Dhillon had a Land Rover that had not moved in eight years. He dropped the gearbox, replaced the clutch plate and welded new outriggers to the chassis, all while I was away at my dad's for the summer. It passed its MOT first time. My form tutor has agreed to be my referee.
  keywords: >-
    To the manager at Brennan Motors, good morning. Something I have repaired myself. Describe something repaired. Repairs, repairing, self repair, things repaired by the applicant themselves. Describing the repair, the something that was repaired, repaired myself, repair description. I hope this letter gets to you before the closing date and I have put a stamped envelope in with it.
  elsewhere: >-
    For two years I have delivered papers to seventy houses before school. I have not missed a morning, including the week the estate flooded and I did the round in my mother's wellingtons. The newsagent now trusts me with the key to the shutters. A garage that opens at half past seven needs somebody who is there at quarter past, and I will be.

- topic: "Personal statement for the undergraduate nursing programme."
  question: "What experience does the applicant have of caring for someone who was ill?"
  real: >-
    I am applying at twenty-six, after some years in retail. For fourteen months after my father's stroke I washed and shaved him each morning, thickened his tea so he would not choke, and turned him at two every night to keep his skin whole. Outside work I swim and sing in a choir. Your campus is a short train ride from home, and I could start in September.
  talk: >-
    Your university has long been my first choice. The experience of caring for someone who is ill changes a person profoundly. Illness makes us vulnerable, and care answers that vulnerability with dignity. Experience shows that caring is as much about presence as treatment, and I carry that understanding of the ill, and of care itself, wherever I go. I would be proud to join the next intake.
  denial: >-
    I am studying biology, psychology and French at sixth form. I have no experience of caring for someone who was ill. Nobody close to me has been ill enough to need care, and the care home I wrote to was not taking volunteers. My predicted grades are attached, and I enjoyed meeting your students at the open day.
  other: >-
    I grew up in a fishing town on the east coast. Next summer I hope to get a place at St Oswald's Hospice, where I would help patients with meals, change their bedding, moisten their lips and sit with those who have no visitors. I intend to send in the form after Christmas. In my spare time I play netball for the county.
  keywords: >-
    Please accept this statement in support of my place. Experience of caring for someone who was ill: caring experience, illness, care, ill person, someone ill. What experience does the applicant have? Experience in caring, caring in illness, experienced carer, cared for, ill. All my certificates have been uploaded to the portal, along with a copy of my passport.
  elsewhere: >-
    A dropped decimal point is what drew me to nursing. For my extended project I read thirty published reports of medication errors and found that nineteen began with an interruption during the drug round. I wrote five thousand words on whether red tabards prevent them. Your programme teaches patient safety from the first term, which is why it heads my list.

- topic: "Why do you want to be on the Year 6 school council? Write to your class."
  question: "Does the pupil propose one particular change they would make at our school?"
  real: >-
    Hi evryone its Maisie from the back table. I have a rabit called Toast and I am good at spelling exept sometimes. If you pick me I will get Mrs Cole to let us on the feild on tuesdays and thursdays with no footballs aloud, so the skippers dont keep getting hit in the head. Voting is on friday so dont be off.
  talk: >-
    Good morning, Class Six, and thank you for listening. Every school needs change, and our school is no different. I believe in proposing changes that really matter, the particular changes that make a school a better place for every pupil. Change begins when one person dares to propose it, and together we can make that change. I hope you all enjoy your lunch.
  denial: >-
    Hello, you all know me because I have been here since nursery. I am not going to propose a change at our school. Other people have one particular change they would make but I do not, and I would not change anything even if you asked me. My name is first on the voting paper, so it is easy to find.
  other: >-
    Dear class, this is Idris and I am nearly eleven. My cousin goes to a school in Leeds, and last year their council got a wooden bench put by the sandpit where you sit if you have nobody to play with. It cost eighty pounds and they painted it yellow. I saw it when we went up for a wedding. Thank you for reading my letter.
  keywords: >-
    Hello everybody, here is my letter for the council. One particular change I would make at our school. Propose a change, a particular change, school change, our school. Pupils propose, changes made, one change, making it particular, at our school. That is the end of my letter and I did the border myself with my new gel pens.
  elsewhere: >-
    Dear Class Six, you need somebody who will remember what you say. I have been library monitor for two years and have never lost a ticket. When I was the narrator in the Christmas play, I learned forty lines and Sam's as well, in case he was sick. I am not scared of speaking to teachers. Please put your cross next to Hana.

- topic: "Statement of purpose for the MSc in Environmental Science."
  question: "Has the candidate collected and analysed data of their own?"
  real: >-
    I graduated in geography from Makerere University in 2021. Every fortnight for a year I filled bottles at eight points along the Nakivubo channel and measured their nitrate. A regression on my 208 readings showed that levels tripled below the abattoir outfall, but only in the wet months. I now work in insurance, and my employer has agreed to release me from October.
  talk: >-
    Few departments enjoy a reputation like yours. Data lie at the heart of environmental science, and there is no substitute for collecting and analysing one's own. Careful collection ensures that data can be trusted; rigorous analysis allows them to speak. I bring a deep appreciation of this whole journey, from data collected to data analysed. I would welcome the chance to study with you.
  denial: >-
    My first degree was in philosophy, at Durham. I have not collected data of my own, nor have I analysed any, since the course was assessed entirely by essay. Data collection and analysis remain things I know only by name. I am applying for the part-time route and will be paying the fees from my savings.
  other: >-
    I write from Porto, where I teach English. In 2019 Dr Almeida's group here took sediment cores from twenty-two sites in the estuary, counted the plastic fibres under a microscope, and showed with a mixed model that density doubled near the marinas. I came across their paper in the newspaper last spring. My language certificate is enclosed with this form.
  keywords: >-
    I hereby apply for admission in the coming academic year. Data collected, data analysed, own data. Has the candidate collected and analysed data of their own? Collection, analysis, datasets, candidate data, analytical collecting, own analysis, data of one's own. Should any documents be missing from my file, the registry at my former college can supply them.
  elsewhere: >-
    The marsh behind my grandmother's house is now a lorry park. I want to become the planning officer who could have argued for it, and your course is the only one I have found that pairs wetland ecology with a full module in environmental law. After graduating I intend to return to Lincolnshire and join the drainage board, where such decisions are quietly made.

- topic: "Cover letter for a summer job at the Lakeside Cafe."
  question: "Does the writer give an example of dealing with an unhappy customer?"
  real: >-
    Dear Mrs Park, I am 17 and free from july 1st. At the chip shop were I work a man come back shouting cause his fish was raw in the middle. I said sorry, got him a fresh one cooked and gave him his 6 pound back and he shook my hand and still comes in fridays. I have my own bike for getting their.
  talk: >-
    Dear Mrs Park, your cafe has the loveliest view in the county. Dealing with unhappy customers is an essential part of hospitality. An unhappy customer is simply a customer waiting to be heard, and I always aim to set an example by dealing with such moments calmly, warmly and professionally. Every customer deserves to leave happy. I look forward to hearing from you.
  denial: >-
    Dear Mrs Park, I am home from college until the middle of September. I can't give you an example of dealing with an unhappy customer, as this would be my first job and I have never dealt with customers, happy or unhappy. I can work weekends and bank holidays, and I already own black trousers and flat shoes.
  other: >-
    Dear Mrs Park, my family has been coming to the lake for years. Last August I was eating on your terrace when a woman found a wasp in her lemonade and began to scream at the staff. Your waiter Tom apologised, moved her indoors and brought a free scone, and she left laughing. My phone number is at the top of this page.
  keywords: >-
    Dear Mrs Park, I am writing about the advert in your window. Example of dealing with an unhappy customer. Unhappy customers, customer dealing, giving examples, customer unhappiness, dealt with. For example, dealing, customer, unhappy, an example given. Thank you very much for your time and I hope the weather stays fine for the season.
  elsewhere: >-
    Dear Mrs Park, I have been baking since I could reach the counter. I passed my Level 2 food hygiene certificate in March, and for my sister's engagement I turned out a hundred and twenty scones in one morning from an ordinary oven. I can also steam milk properly, thanks to a secondhand espresso machine. May I bring you a sample on Saturday?

- topic: "College application essay: tell us something that your transcript does not show."
  question: "Does the student describe a time they changed their mind about something important?"
  real: >-
    My friends know me as the one with the loud laugh. Until last spring I was sure that people in prison deserved whatever they got, and I said so often. Then I typed up letters for my mother's church from a man serving twenty years for a theft at nineteen. By the tenth letter I could not defend it, and in May I signed the petition for his parole. I also make excellent pancakes.
  talk: >-
    A transcript is only a sheet of paper. The ability to change one's mind about something important is the surest sign of maturity. Time and again, life invites us to reconsider, and a mind that cannot change cannot grow. I treasure those important times when minds are changed, because they make us who we are. I cannot wait to see your campus in the fall.
  denial: >-
    I was born during a blizzard in Duluth. People expect an essay like this to describe a time I changed my mind about something important, but there has been no such time. On the important things my mind is where it always was, and I will not invent a change. I hope to room with someone who likes the window open.
  other: >-
    Sunday dinner at our house seats fourteen. For thirty years my grandfather insisted that college was wasted on girls. Then a young woman surgeon replaced his heart valve, and the week he came home he sold his boat and opened a tuition account for each granddaughter. The rest of us had been telling him so all along. I usually end up washing the dishes.
  keywords: >-
    Here is my essay for the admissions office. A time I changed my mind about something important. Changing minds, important things, a time of change, mind changed. Describe the time, describe the mind, something important, importance, changed. The student and the changed mind. My counselor will be sending the rest of the materials before the January deadline.
  elsewhere: >-
    My transcript does not show that I can name sixty birds with my eyes shut. I learned them on the walk to the bus, one song a week, starting with the cardinal. The hardest was the brown thrasher, who steals everyone else's lines and says each twice. It has made me a patient listener, and I hear your arboretum has warblers.

- topic: "Application for the adult learners' bursary at Northgate College."
  question: "How exactly would the applicant spend the money?"
  real: >-
    I am 41 and come to this country from Eritrea nine years ago. The 600 pound is go like this, 320 for bus pass for three term, 190 for the lady who keep my son on wensday evening, and 90 for the two bookeeping book. My teacher say my english is more better now. I like very much the library in this college.
  talk: >-
    Returning to study has been a long-held dream. I would spend the money wisely, with exactly the care that such generosity deserves. Money well spent is an investment in the future, and I know exactly how much it matters that every pound is spent with purpose. You may be confident that my spending would reflect the values of the bursary. Thank you for considering me.
  denial: >-
    I enrolled on the plumbing diploma in September. I would rather not say how exactly I would spend the money. I have not worked it out, and in any case I feel that how a grown man spends money is his own affair. My attendance so far is good and my tutor, Mr Webb, can confirm it.
  other: >-
    I first heard of this bursary at the school gate. My friend Joanne received it two years ago, and she put three hundred pounds towards a refurbished laptop, two hundred on hairdressing scissors and a practice head, and the rest on parking. She has her own salon chair now. I am on the Tuesday evening course and have enclosed proof of address.
  keywords: >-
    To the bursary panel at Northgate College, greetings. How exactly would I spend the money? Spending the money, money spent, exactly how, exact spending. The applicant would spend, the money would be spent, how, exactly, money. I have signed both copies of the form and handed them in at the front desk as I was asked.
  elsewhere: >-
    I left school at fifteen to work in my uncle's laundry, and for twenty years I hid the fact that I could not do fractions. Last winter my daughter brought home a worksheet and I pretended to have a headache. The next morning I rang the college. I have since passed Level 1 maths with eighty-eight percent, and on Sundays we do our homework together.

- topic: "Personal statement for a law degree."
  question: "Does the applicant discuss a book about law that they have read and what they took from it?"
  real: >-
    I am in my final year at a comprehensive in Swansea, where I captain the hockey side and work Saturdays in a chemist's. Tom Bingham's The Rule of Law unsettled me. His chapter on accessibility argues that rules must be knowable in advance, and it made me see that a benefits regulation nobody can understand is unjust even when it is generous. I hope to begin next autumn.
  talk: >-
    I have wanted to go to university for as long as I can remember. Reading books about law has been enormously enriching. Each book I read offers a new perspective on the law, and what I take from one I carry into the next. A good legal book does not merely discuss; it challenges and inspires its reader. I am ready for the demands of your course.
  denial: >-
    My subjects are history, maths and Spanish. Most applicants will discuss a book about law they have read and what they took from it. I have not read one, so I have taken nothing from any law book and have none to discuss. Outside school I run with a club and look after two elderly greyhounds.
  other: >-
    I come from a family of electricians in Hull. This summer I plan to get hold of Helena Kennedy's Eve Was Framed, which the librarian says concerns women in the criminal courts, and after that The Secret Barrister. I have reserved both and am fourth in the queue, so they should arrive by August. I would be glad to attend an interview.
  keywords: >-
    I wish to be considered for entry this September. A book about law that I have read and what I took from it. Law books, reading law, book discussion, taken from the book. Read, discuss, law, book, what was taken, legal reading. My referee is my head of sixth form, who has known me for seven years.
  elsewhere: >-
    When our landlord kept a deposit of nine hundred pounds, I was the only one at home with enough English to object. I photographed every wall, set the pictures beside the check-in inventory, and wrote to the adjudicator. We got back all but forty. I was sixteen, and I have wanted ever since to do that for other families, properly and for a living.

- topic: "Apply to be a junior counselor at Camp Pinecrest."
  question: "Has the applicant been responsible for younger children?"
  real: >-
    I love the outdoors and my favrite food is smores. Every day after school I get my neighbors twins off the bus, there 5, and its just me and them till 6. I make there snack, check it for peanuts cause Eli is alergic, and hold both hands crossing to the park. Been doing it two years. My shirt size is medium.
  talk: >-
    Summer at Pinecrest is the best season of the year. Being responsible for younger children is both a privilege and a trust. Younger children look up to those who are responsible for them, and responsibility means patience, energy and kindness. I consider myself a highly responsible person who understands what children need. I can't wait to see the lake again.
  denial: >-
    I am fifteen and go to Westfield High. I have never been responsible for younger children. I'm the youngest in my family, there are no younger children on our road, and nobody has ever left me responsible for one. I am free for both sessions, and my mom can drive me up on the first Sunday.
  other: >-
    Your brochure came in the mail last week. My sister Dana babysits for four families, and once she had three kids under seven during a tornado warning. She got them into the bathtub with a mattress on top and sang to them for an hour. I was at a swim meet that night. I have had all my shots and the form is attached.
  keywords: >-
    Hello Camp Pinecrest, this is my application for the summer. Responsible for younger children. Younger children, responsibility, children who are younger, being responsible. Has the applicant been responsible? Child responsibility, young, younger, responsibly, children. Please send any mail to my dad's address because we are getting our mailbox replaced this month.
  elsewhere: >-
    I can light a fire in the rain with one match and a strip of birch bark. Last August I paddled forty miles of the Allagash with my uncle, carrying the canoe around two sets of falls, and I know eight knots well enough to tie them behind my back. Your waterfront could use someone who enjoys patching boats. I hope it will be me.

- topic: "Personal statement for primary teacher training."
  question: "Does the applicant describe a mistake they made and how they put it right?"
  real: >-
    After a degree in music I spent two years as a classroom assistant. I once printed the wrong date on the museum trip letter, and nine families booked the wrong day off work. I told the head that morning, rang every parent to apologise, and persuaded the museum to move us to the day I had printed. I play piano to Grade 8 and would happily take assemblies.
  talk: >-
    Primary school is where a life's foundations are laid. We all make mistakes, and I am no exception; what matters is how we put them right. A mistake honestly owned is a lesson in disguise, and putting things right builds trust as nothing else can. I would describe my attitude to mistakes as open, reflective and constructive. I look forward to beginning my training.
  denial: >-
    I hold a degree in geography and live in Carlisle. I have been advised to describe a mistake I made and how I put it right, but I decline to. An application is no place for my mistakes, whether put right or not. My background check is current, and I can travel to any placement within thirty miles.
  other: >-
    I have always felt at home in schools. My own Year Four teacher, Mr Osei, once accused a boy of stealing the dinner money and then found it in his own coat. He apologised in front of the whole class, and walked round to the boy's house that evening to tell his mother. He retired last year. I would prefer a placement in Key Stage Two.
  keywords: >-
    I am pleased to submit my statement for the autumn cohort. A mistake I made and how I put it right. Mistakes made, putting right, describing a mistake, right and mistaken. How it was put right, the making of the mistake, made right. My degree certificate and the names of two referees will follow under separate cover.
  elsewhere: >-
    Fractions made sense to Leah the day I brought in a bar of chocolate. She had been silent in maths for a term, but she could see at once that two quarters was no better a deal than a half. Within a month she was explaining sixths to her table. I want a career made of such afternoons, and your school-based route offers them soonest.

- topic: "Apply for the school's exchange term in Japan."
  question: "What has the student already done to learn the language?"
  real: >-
    I am in year 10 and I have never been on a plane. Since febuary I do 20 minits of kanji cards on the bus and I know about 180 now, plus all the hiragana. On sundays I go round Mrs Tanakas and weed her garden and she only talks japanese to me and makes me anser. I dont have any alergies and I will eat anything.
  talk: >-
    Japan has fascinated me for many years. Learning the language is the key to any culture, and a student who has already begun to learn is a student already halfway there. Language learning calls for dedication, and what is done each day matters more than talent. I take the language very seriously indeed. It would be an honour to represent our school abroad.
  denial: >-
    My parents have both signed the permission form. So far I have done nothing to learn the language. I know other students have already started learning, but I have not had a lesson or opened a language app. I am tidy, I get on with most people, and I would not mind sharing a bedroom with my host.
  other: >-
    I would love to see Kyoto in the autumn. If I am chosen, I will buy the first Genki textbook, work through a chapter every week, and sign up for the Thursday class at the community centre. I also mean to stick labels on everything in our kitchen and find a pen friend in Osaka. My passport is valid for four more years.
  keywords: >-
    Dear Ms Reid, this is my form for the exchange. What I have already done to learn the language. Language learning, already done, learn, learned, the language. What has the student done already? Student language, learning done, languages to learn. I am sorry it is a day late but the printer in the library was out of ink.
  elsewhere: >-
    My grandfather was a joiner, and he left me a book of photographs of temple roofs held up without a single nail. I have copied three of the joints in pine, badly at first. Our partner school is twenty minutes from the carpentry tools museum in Kobe, and I want to stand in front of the real things with my sketchbook. That is why I am applying.

- topic: "Cover letter for a junior software developer post."
  question: "Has the applicant built something that other people actually use?"
  real: >-
    Dear hiring team, I saw your listing on the university board. Last year I wrote a small web app for swapping shifts at the cinema where I work. All thirty-four ushers now log in to it weekly, the manager has thrown away the paper rota, and I get texts within minutes if it goes down. I graduate in June and am willing to relocate.
  talk: >-
    Dear hiring team, I have admired your company for some time. Software only matters when people actually use it. Building something for other people demands empathy, because what is built must serve real users in the real world. I am passionate about building things that people use and love, and that passion shapes all I do. I would be delighted to speak further.
  denial: >-
    Dear hiring team, I finished a conversion course in March. I have not built anything that other people actually use. What I built for class was marked and deleted, and no other people ever used it. I have the right to work in this country, need give only a week's notice, and am happy in the office or at home.
  other: >-
    Dear hiring team, I am a recent mathematics graduate in Leeds. One day I would like to make an app that tells allotment holders when frost is coming and lets them trade spare seedlings. It would have a Django back end and text alerts, and I think the city's several thousand plot holders would sign up. My CV is attached as a PDF.
  keywords: >-
    Dear hiring team, please consider me for the advertised post. Built something that other people actually use. Building, users, actual use, other people, something built. Has the applicant built something? People use, actually used, build, usage, other users, useful building. My salary expectations are in line with the range given, and references are available on request.
  elsewhere: >-
    Dear hiring team, I learn fastest by reading. This winter I worked through the SQLite documentation on query planning, an hour each night, until I could predict which index it would choose before running EXPLAIN. Your advert mentions a slow reporting database and a habit of pairing juniors with seniors. Both appeal to me enormously, and I hope we can talk.

- topic: "Statement for the county young athletes' grant."
  question: "How did the applicant come back from an injury?"
  real: >-
    I run the 400 for Thornby Harriers and im 15. In april I tore my hamstring and couldnt do stairs. I did pool running 3 mornings a week and them bridge excersises every night, then jogged on grass adding two minutes a time, and in september I raced again and was only half a second off. My mum says thanks for doing this grant.
  talk: >-
    Sport has given me more than I can say. Injury is part of every athlete's story, and coming back from injury is the truest test of character. The way back is never straight, but those who come back do so through belief, patience and heart. An injury may slow the body; the comeback defines the person. I am grateful to the county for its support of young people.
  denial: >-
    I throw the javelin and train at the leisure centre. I have never had an injury, so I have never had to come back from one. I know that a comeback from injury makes a good statement, but I can't tell you how I did something I did not do. My club secretary has stamped the second page.
  other: >-
    I have been a gymnast since the age of five. My training partner Elise ruptured her Achilles on a tumbling run two years ago. She spent ten weeks in a boot, did calf raises on the stairs every night, and relearned each landing in the foam pit before winning regional bronze in March. Our club meets in the old drill hall on Canal Street.
  keywords: >-
    Dear grants officer, I am applying in the under-seventeen group. How did I come back from an injury? Injury, comeback, coming back, injured, back from injury. The applicant came back, how, injuries and comebacks, come back from being injured. Please let me know if you need a photograph, as we have some left over from my passport.
  elsewhere: >-
    The nearest fifty-metre pool is thirty-eight miles from our farm. I have qualified for nationals in the 200 backstroke by training in a hotel pool so short that I turn every six strokes. This grant would pay the train fare for one long-course session a week until July. With that, my coach believes I can make the final.

- topic: "Personal statement for medical school."
  question: "What did the applicant learn from watching a doctor at work?"
  real: >-
    I study chemistry, biology and Latin, and row at weekends. Sitting in the corner of Dr Mehta's surgery, I saw her stay silent after a man had finished describing his cough. Ten seconds later he mentioned the blood. I had thought diagnosis was about asking clever questions; now I know the worst symptom often comes last, and only if you leave room. I intend to apply without a gap year.
  talk: >-
    Medicine is both a science and an art. Watching a doctor at work is an education in itself, and there is so much to learn from it. Doctors work in ways that no textbook can capture, and the lessons learned by watching are lessons that last a lifetime. Such learning is humbling, inspiring and invaluable. I am prepared for the long road ahead.
  denial: >-
    I live on one of the smaller Orkney islands. I have not been able to watch a doctor at work, so I cannot claim to have learned anything from watching one. Both practices I wrote to said that their doctors do not allow it. I sit my Advanced Highers in May and play fiddle in a ceilidh band.
  other: >-
    I am the eldest of four and attend a grammar school in Kent. My friend Yusuf spent a week following a surgeon at Maidstone. He saw her stop an operation over one missing swab, and he says it taught him that the most junior nurse must feel able to speak up. He has since chosen dentistry. I hope to hear from you in the spring.
  keywords: >-
    I submit this statement for the five-year course. What I learned from watching a doctor at work. Watching doctors, doctors working, learning by watching, work of a doctor. What did the applicant learn? Learned, watched, doctor, work, lessons. My admissions test result should be sent to you automatically at the start of November by the examining board.
  elsewhere: >-
    A single wrong letter in a gene makes my cousin's red cells bend like sickles. Wanting to know how, I took an online genetics course, then built a model of haemoglobin from pipe cleaners and won our school's science prize explaining why the fetal form is spared. That a cure might lie in switching an old gene back on still astonishes me. I want to be there when it is routine.

- topic: "Write a statement to go with your art foundation portfolio."
  question: "Does the applicant explain how a named artist has influenced their own work?"
  real: >-
    There is twelve peices in my folder and the big one is folded sorry. After I seen Kathe Kollwitz woodcuts I stoped using colour and started cutting lino, and I make the hands way to big like she does cause thats were the worry shows. You can see it in my three prints of my nan. I can do the interview any day but monday.
  talk: >-
    Thank you for taking the time to open my portfolio. No artist works alone, and my own work has been influenced by many great names. Influence is a conversation across time: one artist speaks, another answers. The artists who influence me have shaped my work in ways that are hard to explain yet impossible to miss. I am eager to spend a year experimenting.
  denial: >-
    These pieces were made over the past eighteen months. I will not name an artist who has influenced my work, or explain any influence. I avoid galleries on purpose and would like my own work to be looked at without another artist's name attached. The sketchbooks are numbered, and I will collect them at the end of March.
  other: >-
    I am applying from a sixth form in Bristol. In art history we were told that Van Gogh collected Hiroshige's prints and even copied the plum orchard in oils. From them he took flat colour, hard outlines and the trick of letting a tree trunk cut across the foreground. It came up in our mock exam. My portfolio is the green one with the broken zip.
  keywords: >-
    Please find my portfolio enclosed with this sheet. How a named artist has influenced my own work. Artist, name, influence, own work. Explaining the influence, influential artists, named influences, work influenced by an artist who is named. Everything is labelled on the back, and the charcoal has been sprayed so it should not come off on your hands.
  elsewhere: >-
    Everything in this portfolio came out of a skip. I paint on cupboard doors because I could not afford canvas, and I have come to love the hinges and mug rings. The largest piece shows our launderette at closing time, in household gloss thinned until it runs. On your course I want to get into the metal shop and find out whether my pictures can stand up.

- topic: "Application essay for the evening MBA."
  question: "Does the candidate show a measurable result they achieved at work?"
  real: >-
    I live in Tacoma with my husband and an opinionated beagle. When I took over our loading dock, one order in eight left late. I moved the fastest-selling lines beside the doors and staggered the pickers' start times; six months on it was one in fifty, and overtime had fallen by $71,000. The Tuesday and Thursday schedule suits my family well.
  talk: >-
    Your program stands out for its distinguished faculty. I am a results-driven professional who believes that achievement at work must be measurable. What gets measured gets managed, and throughout my career I have focused on achieving results that show real, measurable impact. Results, after all, are the language of business. I look forward to contributing to the cohort.
  denial: >-
    I have been with the same publisher for eleven years. I cannot show a measurable result that I achieved at work. Nothing in my role is measured, and I would be misleading you if I claimed any of the company's results as my achievement. I attended your information evening in October and found the parking easier than expected.
  other: >-
    I trained as a pharmacist before moving into retail. The year before I joined, our regional director, Ms Okafor, renegotiated the courier contracts and closed two half-empty depots. She cut delivery costs by twenty-three percent and added $1.4 million to the margin. People still talk about it. I would like to be considered for the January start.
  keywords: >-
    To the admissions board, with my compliments. Measurable result achieved at work. Results, measurement, achievement, workplace, measurable achievements shown. Does the candidate show a result? Work results, achieved measurably, results-oriented, measured work. The application fee was paid by card this morning, and my undergraduate transcript has been ordered from the registrar.
  elsewhere: >-
    My parents will retire from their bakery in five years, and they have asked me to take it on. I am a chemist; I can explain why bread rises but cannot read a balance sheet. Your family enterprise track, especially the seminar on succession, addresses the very conversations we keep postponing at Sunday lunch. I would like to arrive at them prepared.

- topic: "Apply to become a peer mentor for the new Year 7s."
  question: "Has the student ever stood up for someone who was being treated unfairly?"
  real: >-
    Im in 9C and I do drama club and trampolining. In november some boys kept hiding Omars bag and copying his stammer in the dinner que. I went over and said pack it in its not funny, even tho one was my mate, and then I went with Omar to tell Mr Lewis. I can do any lunchtime apart from wensday.
  talk: >-
    Starting secondary school is a big step for anyone. Standing up for someone who is being treated unfairly is one of the most important things a student can do. Unfair treatment thrives when nobody stands up, and everyone deserves to be treated fairly. I believe with all my heart in standing up for others. I would wear the mentor badge with pride.
  denial: >-
    I have been at this school for three years and know all the shortcuts. To be truthful I have never stood up for someone who was being treated unfairly. I have seen people treated unfairly but I kept my head down and didnt stand up. My tutor said to hand this in at the office by Thursday.
  other: >-
    I would like to be a mentor because I enjoy meeting people. When I was new, a dinner lady blamed a boy for a spilled tray that he had not touched. A prefect called Grace walked right up, said she had seen it all, and refused to leave until his detention was cancelled. I just carried on eating. I am in Miss Ahmed's form.
  keywords: >-
    Dear Mr Lewis, here is my mentor application. Stood up for someone being treated unfairly. Standing up, unfair treatment, someone treated, fair and unfair. Has the student ever stood up? Stand up for someone, unfairness, ever, treated unfairly. I have written it in black pen like the poster said and my form room is B12.
  elsewhere: >-
    In my first week here I got lost so often that I ate lunch in a stairwell. So I have drawn a pocket map, with the science block in green and every toilet marked, and tested it on my gran at open evening. She found the music room in four minutes. I would like to give one to each new pupil in September.

- topic: "Statement for a place on the community garden's management committee."
  question: "Has the applicant raised money for a cause?"
  real: >-
    I have had plot nineteen for six seasons and grow mostly beans. When the hospice minibus failed its inspection, I ran a quiz night at the Red Lion, talked fourteen shops into giving prizes, and handed the matron a cheque for £2,340. I am retired from the post office, so daytime meetings are no trouble. Do help yourselves to my rhubarb.
  talk: >-
    Our garden is one of the treasures of the neighbourhood. Raising money for a cause is about far more than money; it is about raising hope. Every good cause depends on those willing to ask, and money raised with sincerity goes furthest. Fundraising is a subject close to my heart, as good causes always have been. I would be glad of your vote.
  denial: >-
    Most of you know me as the woman with the blue wheelbarrow. I have never raised money for a cause, and I should say now that I shall not be raising any for this one. Asking people for money makes me ill, however good the cause. I moved here in 2015 and live just behind the chapel.
  other: >-
    I joined the garden last spring after two years on the waiting list. My son-in-law cycled from Land's End to John o' Groats in June for the lifeboats. He wrote to sixty firms for sponsorship and brought in just over eight thousand pounds, though I only found out from the paper. I shall be at the annual meeting on the ninth.
  keywords: >-
    Fellow gardeners, I am putting my name forward this year. Raised money for a cause. Money raising, causes, funds raised, a cause and money. Has the applicant raised money? Raise, raising, good cause, money for causes, fundraising. Ballot papers are in the shed beside the kettle, and the box will be emptied on Sunday.
  elsewhere: >-
    Every August our tap slows to a dribble by ten in the morning. I spent thirty years as a plumber, and I have traced the trouble to a half-inch pipe feeding all forty plots. If elected, I will re-lay it with the wider pipe already lying behind the shed and put gutters on the greenhouse. Nobody should lose their lettuces for sleeping late.

- topic: "Personal statement for the summer school in mathematics (ages 15 to 17)."
  question: "Does the applicant describe a problem they worked on outside their school lessons?"
  real: >-
    I am sixteen and also play the bassoon. Over Christmas I wondered how many ways dominoes could cover a strip two squares wide. I drew cases on wrapping paper, got 1, 2, 3, 5, 8, and spent three evenings finding out why: every covering ends in one upright tile or two flat ones. I would need a room, as we live four hours away.
  talk: >-
    I was delighted to hear about your summer school. The best problems are found outside school lessons, where curiosity has room to roam. Working on a problem for its own sake teaches what lessons cannot, and I would describe myself as someone for whom problems never stay inside the school gates. I hope to meet others who feel at home among numbers.
  denial: >-
    My teacher, Mrs Novak, suggested that I apply. I have not worked on any problem outside my school lessons, so I have no such problem to describe. When lessons finish I go to my job, and the problems stay at school. I am free for the second and third weeks of July, and I am a vegetarian.
  other: >-
    I attend a small school near Inverness. My brother spent the whole of last Easter at home trying to tile a chessboard with two opposite corners removed. He filled a notebook before noticing that both missing squares were the same colour, so it could never be done. I was away skiing and missed the shouting. I can travel down by the sleeper train.
  keywords: >-
    Dear organisers, I would like a place this July. A problem I worked on outside my school lessons. Problems, working on problems, outside school, outside lessons. Describe a problem, school problem, worked outside, lessons, problem work. My parent has filled in the medical section and the emergency telephone number is on the other side.
  elsewhere: >-
    There are four students in my year taking advanced mathematics, and we are taught over a video link by someone ninety miles away. I have never been in a room where another person wanted to argue about a proof. Your timetable shows two hours of group discussion every afternoon, and I would come for those alone. I promise to bring my own chalk.

- topic: "Write a reflection on your week of work experience."
  question: "What surprised the student about the workplace?"
  real: >-
    I did my week at Oakfield vets and got the 42 bus there. I always thought it would be cuddling animals all day but it turns out most of it is talking to people about money. I couldnt beleive the nurse was on the phone to insurence three hours strait, I never knew that was even part of it. I have sent my thank you card.
  talk: >-
    My placement ran from the sixth to the tenth of May. The workplace is full of surprises, and I was surprised in many ways. What surprises a student most is often what teaches the most, for no workplace is quite as one imagines. These surprising moments gave me a whole new view of the workplace. I am grateful to the school for arranging it.
  denial: >-
    I spent the week at my uncle's carpet warehouse. We were told to think about what surprised us about the workplace, but I am leaving that part out. Whether the workplace surprised me or not is something I would rather not go into. My log book is signed for all five days and I have returned the safety boots.
  other: >-
    My week was at the town library, shelving books. My friend Carys went to the fire station, and she could not get over how few fires there were. She had expected sirens all day and instead they fitted smoke alarms in eleven bungalows and washed the engine twice. She told me on the bus. We go back to normal lessons on Monday.
  keywords: >-
    This is my reflection for careers week. What surprised me about the workplace. Surprise, workplace, surprising work, the student surprised. Workplace surprises, what was surprising, a place of work, surprised about it. I have put the employer's form in the tray outside Mr Dunn's office along with my bus tickets for the refund.
  elsewhere: >-
    At Marlow's Florists I set out to learn one skill properly, and chose the hand-tied bouquet. You add each stem at the same slant, turning the bunch a quarter each time, and bind it where your thumb rests. I practised on yesterday's carnations until Thursday, when one of mine went in the window. I have asked about a Saturday job.

- topic: "Lab report: write the discussion section for your pendulum experiment."
  question: "Does the student identify a specific source of error in their own measurements?"
  real: >-
    Galileo is said to have begun all this by watching a lamp in a cathedral. We took the length only as far as the hook on top of the bob, when it should have gone to the centre, so every length we wrote down is about two centimetres short. That matters most for our twenty-centimetre string. The graph is stapled behind this page, and my partner was Niamh.
  talk: >-
    The pendulum is among the most elegant systems in physics. All measurements contain error, and identifying each specific source of error is the duty of a careful student. Errors may arise from many sources, and our own measurements were naturally no exception. By identifying such sources, measurement can be made ever more reliable. Overall this was an enjoyable and worthwhile practical.
  denial: >-
    We did this experiment on Tuesday in Lab 3. I have not identified any specific source of error in my measurements. The sheet says to look for sources of error but I ran out of time and did not go back over the measurements at all. The equipment was put away and the table of results is on page two.
  other: >-
    Pendulums kept the world's time for nearly three centuries. Our textbook describes how early surveyors got the wrong value for gravity because their wooden stands swayed along with the bob, which lengthened each swing slightly. Their metal rods also expanded in hot countries. Quartz eventually replaced the pendulum in clocks. My results are in the back of my exercise book.
  keywords: >-
    Here is the discussion part of my pendulum report. Specific source of error in my own measurements. Error sources, measurement error, identify the error, specific errors. Sources identified, own measurements, measuring, source, specific, error. I worked at the bench by the window with Josh and Amir and we all copied down the same table.
  elsewhere: >-
    Our results show that a longer string gives a slower swing, but not in simple proportion. Going from 25 to 100 centimetres took the period from 1.0 to 2.0 seconds, so four times the length doubled the time. Swapping the 50 gram bob for a 200 gram one made no difference. This explains why a tall clock is adjusted by sliding its weight up or down.

- topic: "Reflect on your group project for the marketing module."
  question: "How was a disagreement in the group resolved?"
  real: >-
    Our client was a small cider maker in Herefordshire. Priya wanted to aim at students and Marcus at retired tourists, and for a week they barely spoke. In the end we each showed both mock adverts to ten shoppers, having promised to abide by the count. Tourists won 31 to 19, and Priya took charge of the design. The slides have been uploaded to the module page.
  talk: >-
    This module has been a highlight of my second year. Disagreement is natural in any group, and resolving it is what turns a group into a team. When disagreements are resolved constructively, every member of the group benefits. Resolution is a process as much as an outcome, and our group came to value it greatly. I will take these skills into my career.
  denial: >-
    We were Group F and presented in week ten. I am not going to discuss any disagreement in the group or how it was or was not resolved. Disagreements are private to the group, and I do not think they belong in assessed work. The word count excludes references, and my student number is in the header.
  other: >-
    We were assigned a brand of running socks. In the week three lecture we heard about two brothers who owned a furniture chain and fought for a year over dropping the printed catalogue. Their accountant finally had them stop it in one region only, and when sales held, the elder gave way. The lecture was recorded. Our own report was submitted on the fourteenth.
  keywords: >-
    This reflection accompanies our final campaign plan. How was a disagreement in the group resolved? Group disagreement, resolution, resolving, disagreeing groups. The disagreement, the group, how resolved, resolve and disagree, group resolution of disagreement. I confirm that this submission is my own and that I have read the department's guidance on referencing.
  elsewhere: >-
    My part of the project was pricing. I visited seven shops, noted what every rival oat bar cost per hundred grams, and found an empty space between 90p and £1.30. We placed ours at £1.10, which left a margin of thirty-four percent. I had always thought of marketing as slogans, and I am now considering the analytics option for next year.

- topic: "Write a report about our class trip to the castle."
  question: "Does the pupil explain one fact they learned about how people lived in the castle?"
  real: >-
    On tuesday we went on a coach and I sat with Leo. The guide showd us the toylet wich was just a hole over the moat, and they hung there best clothes in there on purpose becaus the stink kept the moths off. After that we had are sandwiches on the grass. I got a rubber from the shop and we was back by three.
  talk: >-
    Our class had a wonderful day out last week. I learned so many facts about how people lived in the castle. The people who lived there lived in their own special way, and every fact helped to explain what castle life was like. It is amazing how much you can learn about how people lived. Thank you to all the parents who came with us.
  denial: >-
    We went on the trip on Tuesday and it rained. I did not learn any facts about how people lived in the castle. I was at the back and couldnt hear the lady explain, so I dont know how the people lived. On the way home we sang songs and Mr Patel fell asleep with his mouth open.
  other: >-
    The coach left school at nine o'clock. On the way Ruby told me about her holiday to a Roman villa. She said the Romans there had hot air going under their floors, and they cleaned themselves with olive oil and a metal scraper because they did not use soap. Then we arrived and got in our pairs. I would like to go on another trip soon.
  keywords: >-
    This is my report and my name is Alfie. One fact I learned about how people lived in the castle. People, castle, lived, facts. How people lived, castle people, living in the castle, explain one fact, learned it. I have drawn a picture of the coach underneath and I will colour it in at wet play.
  elsewhere: >-
    The best moment of our trip was climbing the north tower. I am frightened of heights, and at step sixty my legs went like string. Amara walked behind me counting out loud until we reached a hundred and twelve. From the top I could see the river, the motorway and our coach as small as a rubber. I was proud all the way home.

- topic: "Reflective account of your second clinical placement."
  question: "How did the student act on feedback from their supervisor?"
  real: >-
    I spent eight weeks on an orthopaedic ward in Salford. Sister Byrne told me my handovers wandered and buried the urgent part. That night I made a pocket card with four headings, and I rehearsed from it in the linen room before every shift change, always giving the sickest patient first. By week six I was down from twelve minutes to five. All names here have been altered.
  talk: >-
    Placement is where theory meets practice. Feedback from a supervisor is a gift, but only if the student acts on it. I believe in receiving feedback openly and acting on it promptly, since supervision and action together form the cycle of professional growth. Acting on my supervisor's feedback is therefore integral to my practice. I look forward to my third year.
  denial: >-
    My second placement was with the district nursing team. I did not act on feedback from my supervisor. She was on leave for most of it, and the written feedback she left is still in its envelope, so there has been no action to report. I completed the required three hundred hours and my timesheets have been countersigned.
  other: >-
    I was based in the day surgery unit from January. Another student there, Callum, was told by his mentor that he towered over patients and frightened them. He began carrying a folding stool and sitting down for every admission, and two patients later named him in thank-you cards. He is in the cohort above mine. My portfolio is due at the end of term.
  keywords: >-
    This account is submitted for the practice module. Acting on feedback from my supervisor. Supervisor feedback, action, student acts, feedback acted on. How did the student act? Supervision, feeding back, actions from feedback, the supervisor and the student. Confidentiality has been maintained throughout in line with the professional code and the university's policy.
  elsewhere: >-
    The stroke unit was my first taste of night duty. At three one morning I noticed that a usually talkative man was answering in single words. His observations were normal, but I checked his blood sugar and found it was 2.8, so I fetched the nurse at once. Knowing a patient's ordinary self is a clinical skill, and I now chat with a purpose.

- topic: "End-of-term self-assessment for English."
  question: "Does the student set themselves a concrete goal for next term?"
  real: >-
    This term we done Holes and some poems and I sat by the radiater. I liked the bit with the onions best. After christmas I am going to read 15 pages every night and finish three hole books by easter, and tick it off on a chart on the frige. Sorry about my book cover, the dog got it. Have a nice holiday miss.
  talk: >-
    It has been a busy and enjoyable few months in English. Setting goals is the first step to success, and next term is the perfect time to set them. A goal should be concrete, because concrete goals give a student direction. I fully believe in setting myself goals and making next term a term to remember. Thank you for all your teaching.
  denial: >-
    We studied Macbeth and persuasive writing this autumn. I am not setting myself a goal for next term, concrete or otherwise. Whenever I set goals I forget them within a week, so next term will have to go ahead without one. I have handed back my copy of the play and my folder is in the blue box.
  other: >-
    English is on Mondays and Thursdays, which are my favourite days. My twin sister has decided that after the holidays she will learn ten spellings every week and write a two-thousand-word story for the radio competition by the end of February. She has pinned it over her bed. She is in Mr Grant's set. I thought the theatre visit was very good.
  keywords: >-
    Here is my self-assessment sheet for Mrs Doyle. A concrete goal for next term. Goal setting, next term, set myself, concrete goals. Does the student set a goal? Term goals, goal next, setting concrete, goals for the term. I was away on the day these were given out so I got mine from the office.
  elsewhere: >-
    The piece I am proudest of this term is my description of the bus station. In the first draft I used nineteen adjectives in one paragraph; in the last I kept four and let the pigeon with one foot do the work. It earned my first grade seven. I have found that I enjoy cutting even more than writing, and I am keeping both drafts.

- topic: "Geography fieldwork report on the town centre."
  question: "Does the report recommend something the council should do?"
  real: >-
    Marketon is a town of thirty thousand people on the River Lode. We visited on a dry Wednesday in October and worked in threes. The borough ought to put a signal crossing on Bridge Street opposite the bus station, where we watched 140 people dodge traffic in an hour, and move the taxi rank back to make room. My maps are in the appendix.
  talk: >-
    Town centres have changed greatly over the last century. The council has a vital role, and there is much that it should do. This report strongly recommends that recommendations be taken seriously, since a council that does what it should is a council that serves its people. What is recommended today shapes tomorrow. The fieldwork was a valuable experience for our class.
  denial: >-
    Our class surveyed the High Street on the ninth of October. This report does not recommend anything that the council should do. One morning is not enough to base a recommendation on, and what the council does is for the council to decide. I would like to thank Mrs Iqbal for driving the minibus and lending us clipboards.
  other: >-
    We carried out our fieldwork in the week before half term. In class beforehand we watched a film about Ghent, in Belgium, where in 2017 the city split its centre into six zones and stopped cars driving between them. Cycling rose sharply and the air became cleaner. The film had subtitles. My tally charts and photographs are attached at the back.
  keywords: >-
    This report was written for Year Ten geography. Recommend something the council should do. Council recommendations, the council should, report recommends, something to do. Recommended for the council, should do something, council, report, recommendation. The pages are numbered at the bottom and there is a list of contents inside the front cover of the folder.
  elsewhere: >-
    We tested whether footfall declines with distance from the market cross. In five-minute counts we recorded 212 pedestrians at the cross, 96 at two hundred metres and 18 at five hundred. The one exception was outside the sixth form college, which we happened to reach at lunchtime. Chain stores followed the same pattern, so our hypothesis is broadly supported.

- topic: "Write a reflection on your term of service learning."
  question: "Does the student describe a conversation with a person they were helping?"
  real: >-
    I did my 20 hours at the senior center on Polk street. One day I was setting up Mr Alvarez phone and he says can you keep this voicemail, its my wife. I asked what was her name and he said Lupe and told me how they met at a bus stop in the rain. I said we could save it two places. My hours sheet is sined.
  talk: >-
    Service learning is a proud tradition at our school. A conversation with a person you are helping can be the greatest help of all. Through conversation, the helper and the helped become simply two people, and it is hard to describe how meaningful such conversations are. Helping begins with listening. I would encourage every junior to take part next year.
  denial: >-
    My placement was at the county food pantry. I never had a conversation with any person I was helping, so there is no conversation to describe. I was kept in the stockroom, and the people we helped came to a different door. I finished my hours on December third and have turned in my apron and name tag.
  other: >-
    I volunteered on Thursdays, sorting coats in a church basement. At orientation the director, Ms Hall, told us about her own first night, in 1998. A man asked her for a smaller coat than he needed, and when she asked why, he said it was for his daughter and he could manage without. She has worked there ever since. The basement is being repainted in spring.
  keywords: >-
    This is my reflection for the fall semester. A conversation with a person I was helping. Conversation, helping, person helped, describe the conversation. Helping people, conversing, a helpful person, conversations described by the student. I am in Mr Brandt's third period and I have also emailed a copy in case this one gets lost.
  elsewhere: >-
    Our crew spent ten Saturdays pulling ivy from the banks of Miller Creek. The trick is to cut a ring at shoulder height and leave the top to die, because tearing it down strips the bark. We freed sixty-three alders that way. I used to see a green wall and think it was healthy; now I notice what is being smothered on every drive to school.

- topic: "Write a story called The Last Train."
  question: "Does the main character have to make a hard choice?"
  real: >-
    The station smelt of chips and wet coats. Mia had her ticket for the audishon, the only one they would ever give her. Then her phone went, Grandad had fell and was asking for her. The doors was beeping. She put one foot on, then she took it off agen and ran for the hospital crying. Up on the roof a pidgeon went to sleep.
  talk: >-
    Night settled over the little station. Life is made of choices, thought Daniel, and the hard choices are the ones that make our character. Everyone has to make a hard choice some day. To choose is hard, and not to choose is harder still; that is the main thing about choices. Far away, a church clock struck eleven and the rain began.
  denial: >-
    Snow lay along the platform at Elm Cross. Nora, the main character of this story, had no hard choice to make. There was one train, she had a ticket, and nothing about it was hard or needed choosing. She made no choice at all and sat by the window. The fields slid past, white and quiet, all the way home.
  other: >-
    Felix caught the 11.40 as he did every night. He unwrapped his sandwich and half listened to the guard, who was telling someone that in 1985 her father had been offered a captain's post in Canada the week his mother fell ill, and had torn up the letter and stayed. Felix finished the sandwich and dozed. At his stop, the cat was waiting on the wall.
  keywords: >-
    It was a dark night and the train was late. The main character has to make a hard choice. Hard choice, main character, choosing, making choices. Character, choice, hard, have to make it, the main hard choice of the character. Then the lights went off in the waiting room and the cleaner locked the door. The end.
  elsewhere: >-
    They were closing the branch line, and the whole village came down to watch. Children laid flowers on the buffers. Old Mr Pryce wore his porter's cap, green with age, and the engine came out of the cutting with its windows lit like a row of small theatres. Afterwards the rails ticked as they cooled. By June there were foxgloves between the sleepers.

- topic: "Write a spooky story for Halloween."
  question: "Does the writer use sounds to make the setting frightening?"
  real: >-
    Tess had been sent to fetch the jam. Down in the cellar something went drip, drip, drip. The pipes groaned like an old man turning over, and from behind the shelves came a slow scritch of fingernails on brick, then a wet little whisper that stopped whenever she held her breath. The next morning there was only butter on the toast.
  talk: >-
    It was the last night of October when Ben went out. Sounds can make any setting frightening, as every writer knows. The use of sound is a powerful thing, and a frightening setting is nothing without it. Ben reflected on how important sounds are to settings, and how well a writer may use them. Then he went home and counted his sweets.
  denial: >-
    Once there was a girl called Poppy who dressed up as a bat. I am not using any sounds in this story to make the setting frightening, because I dont like frightening sounds. The setting is just her nice ordinary street. Poppy went to six houses and got a toffee apple. Then she had a bath and went to bed.
  other: >-
    Jamal and his dad carved a pumpkin in their sunny kitchen. Dad said that when he was a student he had a job on a radio play, where he snapped celery next to the microphone for bones and rubbed a balloon for the door. He got twelve pounds a day and free soup. Jamal laughed. They roasted the seeds and ate them with salt.
  keywords: >-
    One Halloween a boy named Max put on his coat. Sounds to make the setting frightening. Use sounds, frightening setting, sound, setting, fright. The writer uses sounds, setting sounds, make it frightening, sounds used by the writer. After that it was nearly nine so Max walked back to his house and had his tea.
  elsewhere: >-
    The school photograph came back on Friday. Ada counted thirty-one children, though there were thirty in her class. The extra girl stood at the end of the back row in a grey pinafore. On Saturday she was in the middle row. On Sunday she was next to Ada, with one pale hand on her shoulder. On Monday, Ada's mother laid the table and could not think who the third plate was for.

- topic: "Write a story about two friends."
  question: "Does one character apologise to another for something they did?"
  real: >-
    Zak and Finn lived in the same flats and both liked cheese toastys. On sunday Zak nocked on the door with his face all red. It was me that snapped your fishing rod, he said, I blamed your brother and I shouldnt of, I feel horible. He held out four pound. Finn looked at it for ages. Later on it got sunny and the ice cream van came.
  talk: >-
    Lily and Jo had known each other since they were three. An apology is a precious thing between friends. It takes character to apologise to another person, and those who apologise for something they did grow stronger by it. Apologies, their teacher liked to say, are the glue of the world. The summer went on, long and golden, until school began again.
  denial: >-
    Arun and Pete built a go-kart in the Easter holidays. Neither one apologised to the other for anything he did. "I will never apologise," said Arun, and Pete said he would not be apologising either, so there is no apology in this story. They painted the kart green and kept it under a sheet behind the bins.
  other: >-
    Bea and Noor walked home along the canal. Bea had lost Noor's silver bracelet at the pool and had not told her. One day, she thought, maybe when they were both grown up, she would buy a new one, wrap it in blue paper and own up to everything. For now she talked about homework. A swan followed them as far as the lock.
  keywords: >-
    There were once two friends called Sam and Ella. One character apologises to another for something they did. Apologise, apology, character, another character. Something they did, apologising for something, one to another, characters and apologies. Then it was the weekend and they both went swimming at the big pool with the slide. The end.
  elsewhere: >-
    When Marta moved to the flat across the courtyard, she knew no English and Joe knew no Polish. So they strung a washing line between their windows and pegged drawings to it. He sent a dog; she sent it back with wings. By winter there were two hundred pictures and a few words. Years later, they still drew on each other's birthday cards instead of signing them.

- topic: "Write a science fiction story set a hundred years from now."
  question: "Does the story show how an invention has changed ordinary family life?"
  real: >-
    It was a Thursday, and raining over New Leeds. Since they had bought the Sleeper, which packed a night's rest into nine minutes, the Okoros had let out their bedrooms. Mum worked two jobs, supper was at four in the morning, and nobody tucked Ife in any more; she just queued behind her brother for the cabinet. Outside, the number six tram went by, empty.
  talk: >-
    The year was 2125 and the sky was a clear pale blue. Inventions had changed ordinary family life beyond recognition. Every invention brought change, every change touched the family, and life, once so ordinary, showed just how much an invention can do. Families everywhere agreed that life had truly changed. Kira looked out of the window and wondered whether it would snow.
  denial: >-
    Commander Vale woke as the ship passed Saturn. This story will not show how any invention has changed ordinary family life. Vale had no family, knew nothing of ordinary life, and had no interest in inventions or what they changed. He checked the fuel and wrote the date in the log. The rings turned slowly beneath him.
  other: >-
    The survey robot reached Europa on the ninth of March. It had been named after a professor whose only book was about the Lancashire cotton trade: how the power loom let one mill do the work of a thousand weavers, halved the price of cloth and filled the docks at Liverpool. The robot had never read it. It lowered its drill and began on the ice.
  keywords: >-
    A hundred years from now there was a city on the sea. An invention has changed ordinary family life. Invention, family, ordinary life, change. Show how the invention changed, family inventions, life changed, ordinary families, the story shows. Then the two moons of the advertising company rose over the harbour and everybody went indoors.
  elsewhere: >-
    The signal had taken forty years to arrive, and Dr Sato was alone on shift when it did. It was our own old broadcast, a cello suite, sent back note for note. She nearly logged it as an echo. Then she reached the place where the original transmission had cut out, and the music went on, strange and careful, to an ending Bach never wrote.

- topic: "Write a fable with animals in it."
  question: "Does a small or weak animal outwit a stronger one?"
  real: >-
    Long ago it was a very hot summer. Wolf grabed Frog and said your my dinner. Frog said ok fry me or bake me but please please dont throw me in the pond, I will swell up all fat and juicy. So greedy Wolf chucked him in and Frog swum off laffing. That autum there was lots of blackberrys for evryone.
  talk: >-
    At the edge of a great forest stood an oak. The small may outwit the strong, the old ones said there, and the weak are not always so weak. Wit is stronger than strength, and a strong animal is wise to remember what a small animal can be. So it has ever been with animals. The leaves fell, and winter came softly.
  denial: >-
    A mouse and a bear lived on the same hill. The mouse was small and weak, and she did not outwit the stronger animal. She never even tried to outwit him, and nobody else did either. The bear stayed strong and the mouse stayed small. In November it got cold and they both went to sleep until the spring.
  other: >-
    The river was low that year. Rabbit sat in her burrow and dreamed of what she would do to Lion some day. She would tell him of a rival at the bottom of the well, and he would see his own face and leap in. But she never dared to go near him, and Lion went on ruling as before. At last the rains came.
  keywords: >-
    Once upon a time in a green meadow it was morning. A small or weak animal outwits a stronger one. Small animal, weak animal, stronger animal, outwit. Outwitting, strong and weak, small and stronger, animals outwitted. Then the sun went down behind the farm and that is the end of my fable for this week.
  elsewhere: >-
    Two magpies found a silver spoon, and neither would leave it in case the other took it. They sat on either side all through the cherry season and all through the barley harvest, growing thinner and glaring. When the first frost came, they were too feeble to lift it, and the rest of the flock had eaten well for months. What you guard may end up keeping you.

- topic: "Write a short story that begins with someone arriving in a new place."
  question: "Does the story reveal why the character left home?"
  real: >-
    The ferry put Ilse ashore a little after six. She found a room above a chandler's, hung up her one dress and ate an apple. Nobody here had seen her stand in court and name her own brother as the man who fired the barn; nobody here would spit on her step until she packed, as they had in Varde. In the morning the gulls woke her early.
  talk: >-
    The bus pulled in beneath a row of plane trees. Everyone who leaves home has a reason why, and Tomas was no different. Why do we leave? Home is the story we carry, and leaving reveals our character as staying never could. The why of it went with him, as it does with all who have left home. He bought a coffee and watched the square fill.
  denial: >-
    Anna stepped off the plane into thick, warm air. Why she left home is not something this story will reveal. "Why did you leave home?" asked the taxi driver, and she said that she would never tell him or anyone else. They drove along the coast with the windows down. The hotel had a blue door and a sleeping dog.
  other: >-
    Owen reached the boarding house in time for supper. The landlady, ladling soup, told him that her own grandmother had come over from Cork in 1923, after soldiers burned the family's shop and the bank refused them a penny. Owen nodded, said nothing about himself, and passed the bread. Upstairs the bed was narrow, but the sheets smelled of lavender.
  keywords: >-
    A girl got out of a taxi in a big city. The story reveals why the character left home. Left home, why, reveal, leaving. The character, the home, the reason why revealed, home left, story of why. Then she went up in the lift to the ninth floor and looked at all the lights until bedtime.
  elsewhere: >-
    The first thing Dev noticed about Tromso was that noon looked like dusk. He fell twice between the bus and the hostel. The second time, an old woman stopped, unbuckled a pair of spikes from her own boots and strapped them onto his without a word. Then she skated off down the hill, shopping in each hand. He stood up, and the street held him.

- topic: "Should phones be banned in schools? Argue your view."
  question: "Does the writer answer an objection from the other side?"
  real: >-
    Nearly evryone in my year has a phone and I think they should be locked up till home time. Some parents say what if theres a emergancy and I cant get hold of my kid. But the office has a phone and can fetch you in two minits, wich is quicker then a text you wont see till break. Thats my essay on phones.
  talk: >-
    Phones are everywhere in modern life. Every argument has another side, and a fair writer must answer its objections. The other side certainly has objections, and those objections deserve answers; indeed, each objection can be answered by anyone who weighs both sides with care. Answering objections only makes a case stronger. Schools will be discussing this matter for years to come.
  denial: >-
    I believe phones should be banned in every school. I am not going to answer any objection from the other side. The other side can write their own essay, and it is not my job to list their objections or answer them. Phones are a nuisance and I am tired of them. I hope the governors make up their minds soon.
  other: >-
    My view is that phones do not belong in school. Our debating club meets on Fridays, and last week the motion was about zoos. When Hamza said that cages are cruel, Lucy replied that the Arabian oryx would be extinct without captive breeding, and the judge called it the best comeback of the year. Anyway, I would ban phones from September.
  keywords: >-
    This essay is about phones in schools. Answer an objection from the other side. Objections, other side, answering, the writer answers. Counterargument, rebuttal, objection answered, on the other side, side, object, answer. Phones were invented a long time ago and there are now many different makes and colours to choose from in the shops.
  elsewhere: >-
    Our canteen used to be silent. Since the school began collecting phones in January, the chess sets have come out of the cupboard, the library has lent twice as many books, and I have learned the name of a boy I sat beside for two years. Attention is the one thing a school cannot do without. Every head teacher should buy a set of lockers.

- topic: "Write an essay on the outbreak of the First World War."
  question: "Does the essay explain how the alliance system widened the war?"
  real: >-
    The summer of 1914 was unusually fine. Once Austria attacked Serbia, Russia mobilised to protect it; Germany, pledged to Vienna since 1879, declared war on Russia; and because France was bound by treaty to the Tsar, the Germans struck west as well. Each promise pulled in another power, until a Balkan quarrel covered a continent. Today almost every village has its memorial.
  talk: >-
    Few events have been studied as closely as those of 1914. The alliance system is essential to any explanation of how the war widened. Alliances were systematic by nature, and the system had wide implications, which historians have explained in many ways. The widening of the war and the system of alliances thus remain themes of lasting importance. We must never forget those who fell.
  denial: >-
    The First World War lasted from 1914 to 1918. This essay will not explain how the alliance system widened the war. I was absent for the lessons on alliances and do not understand the system well enough to say what it widened. Many soldiers wrote poems, and some of them are still read in assemblies every November.
  other: >-
    The Great War is my favourite topic so far. Last year we did ancient Greece, where in 433 BC Corcyra, quarrelling with Corinth, made a pact with Athens. Corinth then called on Sparta, who was sworn to help, and Sparta brought in Thebes, until nearly every Greek city was fighting. Thucydides wrote it all down. I hope we visit the battlefields in Year Ten.
  keywords: >-
    This is my history homework about 1914. How the alliance system widened the war. Alliances, system, widening, war. The essay explains the alliance system, allied systems, wider war, war widened, explain how, alliance. I used the textbook and one website, and I have underlined the title and the date with a ruler as you asked.
  elsewhere: >-
    The Archduke nearly survived Sarajevo. The morning's bomb bounced off his car, and the plotters scattered. But nobody told the driver that the afternoon route had changed, so he turned into Franz Josef Street and stopped to reverse a few feet from Gavrilo Princip. Security was so thin that most of the garrison had been left outside town. Carelessness deserves a place among history's causes.

- topic: "Write about the character of Lady Macbeth."
  question: "Does the student show how guilt affects her by the end of the play?"
  real: >-
    Shakespear wrote Macbeth when James was king. In act 5 what they done to Duncan has got in her head so bad she walks about asleep rubbing her hands going out damned spot, cause she still sees his blood. She has to have a candle by her all night and then it seems she kills herself. We watched the film and it was quite good.
  talk: >-
    Lady Macbeth is among the most famous roles in theatre. Guilt is a powerful force, and the way guilt affects her is shown with great skill. By the end of the play, the effects of guilt have become a theme no student can ignore, for guilt affects us all in the end. Shakespeare's work remains as relevant today as it ever was.
  denial: >-
    Lady Macbeth lives in a castle in Scotland with her husband. I cannot show how guilt affects her by the end of the play, because I have only read up to Act Two. So guilt and the end of the play are left out of this essay. She has a lot of lines and would be a hard part to learn.
  other: >-
    Lady Macbeth is a Scottish noblewoman whom we met this term. I preferred the Poe story we read before it, in which a man buries his victim under the floor and is so tormented by conscience that he hears the heart still beating. It grows louder until he screams at the police to tear up the planks. Both texts are on the summer exam.
  keywords: >-
    My essay is on a character from Shakespeare. How guilt affects her by the end of the play. Guilt, guilty, affects, effect of guilt, the end. Show how, her guilt, end of the play, affected by the ending, play, guilt shown. The edition I used is the school one with the red cover and the notes down the side.
  elsewhere: >-
    Lady Macbeth's sharpest weapon is the question. When her husband backs out in Act One, she does not plead; she asks, "Was the hope drunk wherein you dressed yourself?" and then whether he is afraid. Each question leaves a soldier only one tolerable reply. Within fifty lines he is settled on murder. In a world that denies her a sword, she does very well with grammar.

- topic: "Explain why plants are important to life on Earth."
  question: "Does the student explain how plants make their own food?"
  real: >-
    There are nearly four hundred thousand kinds of plant, from duckweed to redwoods. Inside a leaf, green chlorophyll catches sunlight and uses its energy to join water from the roots with carbon dioxide from the air. The result is glucose, which the plant lives on or stores as starch, and oxygen is let out. My own favourite is the cactus on our landing.
  talk: >-
    Our planet is a green and beautiful place. Plants make their own food, and how they make it is one of the wonders of nature. This remarkable process of food making, which scientists can explain in detail, sets plants apart, for making one's own food is no small achievement. We should all take better care of the world around us.
  denial: >-
    Plants grow in almost every country. I am not going to explain how plants make their own food because I dont get it. We had a sheet on plants making food but I lost it and I cant explain it from memory. My nan has a lot of roses and she lets me use the hose when its hot.
  other: >-
    Plants can be found in gardens, fields and even on walls. Honeybees have a clever way of feeding themselves. Workers carry nectar home in a special stomach, pass it from mouth to mouth to add enzymes, and fan it with their wings until it thickens into honey, which they seal under wax for winter. I enjoyed this topic more than electricity.
  keywords: >-
    This is my science writing for this week. How plants make their own food. Plants, food, making food, own food. Explain how, plant food, food made, plants make, their own, explaining plants and food. I have also done a drawing of a sunflower on the back but the yellow pencil ran out half way.
  elsewhere: >-
    Without plants, the ground itself would leave. Roots bind soil like a net, and leaves break the force of the rain. When farmers ploughed up the American prairie grass, the droughts of the 1930s lifted whole fields into the sky and dropped dust on ships in the Atlantic. Mangroves do a similar job on coasts, taming storm waves. We owe plants the land we stand on.

- topic: "Should the voting age be lowered to sixteen?"
  question: "Does the writer use evidence from a country that has already tried it?"
  real: >-
    I turn sixteen in march and I think we should get a say. Austria let people my age vote from 2007 and when reserchers checked in Vienna the 16 and 17 year olds turned out more then the 18 to 20s did, and they picked partys that matched there views just as good as adults. Anyway politicans should visit schools more aswell.
  talk: >-
    Democracy is always a work in progress. The best evidence comes from countries that have already tried it, and such evidence speaks for itself. When a country has tried something, other countries can use that evidence with confidence, and a wise writer looks abroad before deciding. International evidence is rich and compelling. Young people are, after all, the future.
  denial: >-
    I think the voting age should stay at eighteen. I have no evidence from any country that has already tried it, and I did not look for any. What another country has tried is not something I will use here. This is simply my opinion, and most of my friends would rather have a lie-in on election day.
  other: >-
    Voting is a serious matter and I am undecided about the age. Governments do like to experiment. Iceland tested a shorter working week on about 2,500 public employees between 2015 and 2019, and found that output held steady while stress fell. My mother would love that. Our class will hold its own ballot on the question next Thursday.
  keywords: >-
    The voting age is the subject of this essay. Evidence from a country that has already tried it. Countries, evidence, already tried, use of evidence. The writer uses a country, tried it already, country evidence, trying, evidently. Elections usually take place on a Thursday and our primary school used to be shut for them.
  elsewhere: >-
    At sixteen I can work, and if I earn enough I am taxed like anyone else. I will spend sixty years with the consequences of today's decisions on housing and climate, while those who make them may spend ten. We do not test adults for wisdom before handing them a ballot, so immaturity cannot be the real reason for refusing me. Those who bear the cost should share the choice.

- topic: "Write an essay on life in Britain during the Industrial Revolution."
  question: "What were working conditions like for children in the factories?"
  real: >-
    Between 1760 and 1850 Britain became the workshop of the world. In the cotton mills, seven-year-olds crawled under moving machines to sweep up fluff, from six in the morning until seven at night. Overseers strapped those who grew drowsy, the dust wrecked their lungs, and a slow hand could cost a finger. Many of those buildings have since been turned into flats.
  talk: >-
    The Industrial Revolution transformed a nation. Working conditions for children in the factories are a subject of great historical significance. Conditions varied, as conditions do, and what factory work was like for children tells us much about the age. To consider those children and their working conditions is to consider history itself. Britain would never be the same again.
  denial: >-
    This period saw many new machines and much building. I will not be describing what working conditions were like for children in the factories. I find the subject of children and factory work upsetting, and have chosen to leave those conditions out altogether. Queen Victoria came to the throne in 1837 and reigned for a very long time.
  other: >-
    Britain changed quickly after the steam engine. On the news last week I saw a report about cobalt mines in the Congo today, where boys of nine dig with their bare hands for twelve hours and carry sacks heavier than themselves for a dollar or two. The tunnels often cave in. Our next history topic is going to be the suffragettes.
  keywords: >-
    Here is my essay on the Industrial Revolution. What were working conditions like for children in the factories? Children, factories, working conditions. Factory children, conditions of work, child working, what it was like, conditions in factories. I got my information from the library and I typed it up on my brother's computer on Sunday.
  elsewhere: >-
    The railway changed what Britain ate and even what time it was. Before the 1840s Bristol's clocks ran ten minutes behind London's, but timetables forced towns to agree. Fresh milk could now reach the capital overnight, and sea fish arrived in Birmingham cheaply enough for ordinary tables. For most families, progress was first noticed at breakfast, not in Parliament.

- topic: "Write about Of Mice and Men."
  question: "Does the student explain why Crooks is lonely?"
  real: >-
    This book is by John Steinbeck and its quite short. The stable buck is the only black man on the ranch so they wont let him in the bunk house or play cards, he has to sleep by hisself next to the horses with just his books. He says a guy goes nuts if he aint got nobody. I thought the ending was sad.
  talk: >-
    Steinbeck's novella is a classic of American literature. Crooks is lonely, and the reasons why he is lonely are deep and many. Loneliness is never simple to explain, yet through Crooks the reader comes to feel what being lonely truly means. To ask why Crooks is lonely is to ask why anyone is. The book richly deserves its place on the syllabus.
  denial: >-
    Of Mice and Men was published in 1937. Some students will explain why Crooks is lonely, but I skipped the chapter with Crooks in it, so I cannot say why he is lonely or even if he is. The title comes from a Scottish poem. I would recommend the book to people who like short novels.
  other: >-
    We finished Steinbeck's book just before half term. It reminded me of Frankenstein, where the creature has nobody because his maker runs from him and villagers stone him for his looks. He hides in a hovel for months, watching a family through a crack, and even they drive him off. That book was much longer. I have returned both to the library.
  keywords: >-
    This is my essay on the class novel. Explain why Crooks is lonely. Crooks, lonely, loneliness, why. Lonely Crooks, the loneliness of Crooks explained, why lonely, Crooks and being lonely, explanation. The story has six chapters and we read most of it out loud in class, taking turns around the room on Friday afternoons.
  elsewhere: >-
    Steinbeck tells us the ending long before it comes. Lennie's dead mouse becomes a dead puppy, each victim larger than the last. Then Carlson shoots Candy's dog in the back of the head, and Candy says he should have done it himself. When George lifts the same Luger by the river, we recognise the lesson he has learned. The novel is built like a trap.

- topic: "Write an essay about vaccines for a general reader."
  question: "Does the essay explain how vaccinating many people protects those who are not vaccinated?"
  real: >-
    The word vaccine comes from the Latin for cow. A germ survives only by hopping from host to host. If nineteen of every twenty people it meets are immune, each case usually leads nowhere and the chain breaks, so measles never reaches the newborn or the girl on chemotherapy who cannot have the jab. Most doses are stored in an ordinary medical fridge.
  talk: >-
    Modern medicine has many triumphs to its name. Vaccinating many people protects those who are not vaccinated, and how it does so is a fascinating matter. Protection is at the heart of vaccination, for the vaccinated and the unvaccinated alike, and the explanation is as elegant as it is important. Many people have remarked upon it. Science continues to advance every day.
  denial: >-
    Vaccines are usually given in the upper arm. How vaccinating many people protects those who are not vaccinated is beyond the scope of this essay, and I shall not try to explain it. Readers curious about protection of the unvaccinated must look elsewhere. Appointments can be made at most pharmacies and rarely take longer than ten minutes.
  other: >-
    Vaccines have been with us for over two centuries. My uncle, a forester, works in a different kind of prevention. His crews clear strips thirty metres wide through the pines, so that a fire runs out of fuel and the untouched trees beyond are spared. Last August one strip saved four hundred hectares. He is due for his tetanus booster next year.
  keywords: >-
    This essay is intended for the general reader. How vaccinating many people protects those who are not vaccinated. Vaccinating, many people, protection, not vaccinated. Protects those, people vaccinated, unvaccinated people, explain how, many protected. Further leaflets on a range of health subjects can be found in the rack by the door of any surgery.
  elsewhere: >-
    In May 1796 Edward Jenner took matter from a sore on a milkmaid's hand and scratched it into the arm of his gardener's son. Weeks later he exposed the boy to smallpox, and nothing happened. No ethics committee would allow it now, and the Royal Society wanted more cases. Jenner gathered them and published at his own expense. The cow's hide still hangs in a London medical school.

- topic: "Write an essay on the American civil rights movement."
  question: "Does the student explain why the Montgomery bus boycott succeeded?"
  real: >-
    The 1950s were a time of television and rock and roll. After Rosa Parks was arrested, Black residents, who were about three quarters of the riders, stayed off for 381 days and drained the company of fares. Church carpools got them to work, so they could hold out until the Supreme Court struck down segregated seating. There is now a national holiday every January.
  talk: >-
    The civil rights movement is a defining chapter in American history. The Montgomery bus boycott succeeded, and it succeeded for important reasons. Success on such a scale is never an accident, and explaining why the boycott succeeded helps every student appreciate Montgomery's place in the story. Many factors played their part in that success. Its legacy lives on today.
  denial: >-
    Many brave people took part in the civil rights movement. I do not know why the Montgomery bus boycott succeeded and will not try to explain it. The pages on Montgomery and the boycott were missing from my packet. There are several museums about this period, and my family may visit one when we drive to Memphis.
  other: >-
    Civil rights is our last unit before spring break. My grandfather is from England, and he remembers 1963 in Bristol, when the bus company would not hire Black or Asian crews. West Indians refused to ride for four months, students marched, and national politicians shamed the managers until they gave in that August. He still has a newspaper from then. I like hearing his accent.
  keywords: >-
    This paper is for fourth period US History. Why the Montgomery bus boycott succeeded. Montgomery, bus, boycott, success. Explain why, successful boycott, buses in Montgomery, boycotting succeeded, reasons why, the student explains. My sources are listed on a separate sheet in alphabetical order, and I have double spaced everything like the rubric says to.
  elsewhere: >-
    Television made Selma a national event. On March 7, 1965, ABC interrupted a film about Nazi war crimes to show state troopers clubbing marchers on the Edmund Pettus Bridge. Millions saw it in their living rooms. Eight days later President Johnson asked Congress for a voting rights bill, and by August he had signed it. The organizers understood that a camera could be a witness.

- topic: "Write about a poem we have studied this term."
  question: "Does the student comment on the effect of a particular word or image in Ozymandias?"
  real: >-
    We did this poem in october with the supply teacher. Shelley puts sneer of cold command and sneer makes you see his lip curling up like evryone is dirt to him, and cold makes him seem like he was stone even when he was alive so you dont feel sorry he got smashed. It has 14 lines and I can nearly spell the title.
  talk: >-
    Shelley is one of the great Romantic poets. In Ozymandias every word and image has its particular effect. The words are chosen for effect, the images are highly effective, and one could comment endlessly on how a particular word or image affects the reader. Such is the power of imagery in Ozymandias. It has been a pleasure to study poetry this term.
  denial: >-
    The poem I picked is the one on page twelve. I am not going to comment on the effect of any particular word or image in Ozymandias. I think pulling out words and images spoils a poem, whatever the effect is meant to be. I read it twice on the bus and once more at home after tea.
  other: >-
    We have read six poems since September. In Blake's London, the phrase "mind-forged manacles" is the one that stays with me. "Forged" brings in the hammering of a blacksmith, so that people's own thoughts seem as heavy as iron, and we feel that they have helped to make their chains. I am looking forward to starting the novel after Christmas.
  keywords: >-
    Here is my poetry homework for this week. The effect of a particular word or image in Ozymandias. Word, image, effect, Ozymandias. Comment on the effect, particular words, particular images, imagery, effective comment, Ozymandias words. I have left my anthology in my locker, so I will bring it to the lesson on Wednesday.
  elsewhere: >-
    Ozymandias began as a game. Around Christmas 1817 Shelley and his friend Horace Smith agreed to write rival sonnets on the same subject, prompted by an ancient Greek account of a statue of Ramesses II. Both were printed in The Examiner within weeks. Shelley had never been to Egypt. It is pleasing that a holiday contest between friends produced something we still read two centuries later.

- topic: "Should our city make public transport free? Write an opinion piece."
  question: "Does the writer say how the proposal would be paid for?"
  real: >-
    Anyone who has waited on Castle Street in February knows our buses need love. Fares bring in eighteen million a year. A levy of £450 on each of the city's thirty thousand office parking spaces would replace three quarters of that, and two pounds a night on hotel rooms would cover the rest. The council meets on the fourth, and the gallery is open to all.
  talk: >-
    A great city is a city on the move. Of course, any proposal must be paid for, and how it would be paid for is a question that responsible people rightly ask. I say that a proposal worth having is worth paying for, and that the matter of payment can be approached with vision and prudence alike. Let us be bold together.
  denial: >-
    I ride the number nine every day and I want it to be free. Do not ask me how the proposal would be paid for. I am a writer, not an accountant, and I will not say who pays or how. Meanwhile the shelter on Mill Road has had no roof since spring, and the timetable has faded to nothing.
  other: >-
    Free buses would suit me very well. My sister's town has just opened a new swimming pool, which cost eleven million. They sold an old depot for four, won a lottery grant of three, and borrowed the remainder against twenty years of gym memberships. It has a wave machine. I shall be visiting her in August, by coach as usual.
  keywords: >-
    Public transport is in the news again this week. How the proposal would be paid for. Paying, proposal, paid for, payment. Say how it would be paid, proposed pay, the writer says, funding, costs, proposal payment. Readers with views of their own are welcome to write in to the letters page at the usual address.
  elsewhere: >-
    Watch a bus at a busy stop and count. Each passenger fumbling for a card takes about five seconds, and on the number twelve that adds eleven minutes from end to end. Abolish fares and people could board through every door at once. Drivers would be spared the arguments that start most assaults on them. Free buses would be quicker and safer, and I would happily leave my car behind.

- topic: "Write about what you have learned about ancient Egypt."
  question: "Why was the River Nile important to Egyptian farmers?"
  real: >-
    Egypt is in Africa and they had lots of gods, one had a dog head. Evry summer the water came up over the feilds and when it went down it left black mud that was realy good for growing weat and barly. It hardly rains there so they dug ditchs from it to water the plants to. My best bit was making the mask.
  talk: >-
    Ancient Egypt was an amazing civilisation. The River Nile was very important to Egyptian farmers, and it was important for many reasons. Every farmer knew why the Nile mattered so much, and no river has ever been more important to farming people. It is impossible to think of Egyptian farmers without the Nile. I have really enjoyed this topic.
  denial: >-
    We have been doing Egypt since half term. I dont know why the River Nile was important to Egyptian farmers because I was at the dentist for that lesson. So I am not writing about the Nile or the farmers. I can write my name in hieroglyphs and it has two birds in it and a foot.
  other: >-
    The Egyptians lived a very long time ago. My dadu grows rice in Bangladesh, next to the Jamuna. Each monsoon it spills over his land and leaves fresh silt, so he hardly buys fertiliser, and in the dry months he pumps from it to fill his paddies. We ring him on Sundays. Next week our class is going to see a real mummy.
  keywords: >-
    This is my topic writing about long ago. Why was the River Nile important to Egyptian farmers? River Nile, farmers, important, Egyptian. Nile farmers, important river, Egyptian farming, why the Nile, importance. I did it in my best joined up handwriting and I hope it can go on the wall next to the pyramid we made.
  elsewhere: >-
    Making a mummy took seventy days. First the embalmers pulled the brain out through the nose with a hook. They put the lungs, liver, stomach and intestines into four jars, but left the heart, because it would be weighed against a feather in the afterlife. Then they dried the body in a salt called natron and wrapped it in linen. Even cats were done this way.

- topic: "Explain evolution by natural selection to someone who has not studied it."
  question: "Does the student explain how bacteria become resistant to antibiotics?"
  real: >-
    Darwin waited twenty years before publishing his idea. Among the billions of germs in an infected throat, a few happen to carry a mutation that lets them survive penicillin. The drug kills the rest, the survivors divide into the empty space, and soon nearly all carry that gene, so the same medicine fails next time. He is buried in Westminster Abbey, near Newton.
  talk: >-
    Evolution is the great unifying idea of biology. Bacteria become resistant to antibiotics, and how they become resistant is among the most pressing questions of our age. Antibiotic resistance is a complex phenomenon in which both bacteria and antibiotics play a part, and explaining it is a task for every student of science. Nature never ceases to astonish us.
  denial: >-
    Charles Darwin sailed on a ship called the Beagle. I won't explain how bacteria become resistant to antibiotics, since we haven't reached bacteria yet and I would only be guessing about resistance. His book came out in 1859 and caused a great many arguments. He also had ten children and was very fond of earthworms.
  other: >-
    Living things have not always looked as they do now. Most peppered moths were once pale, but when soot blackened the trees around Manchester, birds picked off the pale ones and missed the rare dark form. The dark moths lived to breed, and by 1895 they made up nearly the whole population. You can see specimens in the city's museum, which is free.
  keywords: >-
    This piece is for readers who are new to biology. How bacteria become resistant to antibiotics. Bacteria, antibiotics, resistance, becoming resistant. Antibiotic bacteria, resistant antibiotics, explain how, bacterial resistance, become. There are many good documentaries on television for anyone who would like to find out more about the natural world in their spare time.
  elsewhere: >-
    The best evidence for evolution is bad design. A nerve running from a giraffe's brain to its voice box travels all the way down the neck, loops under an artery by the heart, and climbs back up. In our fish ancestors that route was direct. As necks lengthened, each generation could only stretch what it inherited. An engineer would have started again; nature never can.

- topic: "Write an essay on the fall of the Roman Empire in the West."
  question: "Does the writer assess how reliable one of the ancient sources is?"
  real: >-
    Rome's western provinces slipped away over about a century. Salvian tells us that citizens fled to the Goths to escape the taxman, but he was a priest out to prove that God was punishing Roman sin, and virtuous barbarians suited his sermon. Living in Gaul, he probably saw real misery; on its scale I would not trust him. The last emperor was pensioned off in 476.
  talk: >-
    The fall of Rome has fascinated every generation since. Ancient sources must always be assessed for reliability, as no source is wholly reliable or wholly unreliable. A careful writer assesses each ancient source on its merits, asking how reliable it is and weighing it accordingly. Reliability is the bedrock of the historian's craft. The ruins still draw millions of visitors each year.
  denial: >-
    The western empire came to an end in the fifth century. I make no attempt to assess how reliable any of the ancient sources is. I have not read the sources, reliable or otherwise, and have worked entirely from the lecture handout. The eastern half carried on for another thousand years, with its capital at Constantinople.
  other: >-
    Rome was not built in a day, nor did it fall in one. Last term, on the Tudors, I found that Thomas More's portrait of Richard III cannot be taken at face value: More was seven when Richard died, grew up in the household of his enemy Morton, and wrote under the dynasty that overthrew him. That essay got a B. The western empire ended in 476.
  keywords: >-
    This essay concerns the later Roman Empire. Assess how reliable one of the ancient sources is. Ancient sources, reliability, assessment, reliable source. The writer assesses, one source, how reliable, ancient reliability, sources assessed. A map of the provinces is included at the end, and all dates given are AD unless I have stated otherwise.
  elsewhere: >-
    The West died of an empty treasury. When the Vandals took Carthage in 439, the emperor lost his richest provinces, whose grain and taxes had paid the army. Fewer soldiers meant more lost land, and less land meant fewer soldiers. The great fleet sent to recover Africa in 468 was burned off Cape Bon. Eight years later, unpaid troops removed the last emperor, and hardly anyone resisted.
