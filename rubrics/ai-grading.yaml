title: "Balancing Efficiency, Equity, and Ethics: Should AI Grade Student Essays?"
topic: >-
  Schools are starting to use artificial intelligence to grade student essays. Should they?
  Weigh efficiency, equity and ethics, and propose how essays should be graded.
out_of: 100

questions:
  - text: What problems in schools is AI grading meant to solve, such as slow marking, inconsistent marks or unequal access to feedback?
    dimensions: [PU]
  - text: What does the essay say about fairness and bias, and which students could be disadvantaged?
    dimensions: [EI]
  - text: What does the essay say about transparency, privacy and who is accountable for a grade?
    dimensions: [EI]
  - text: What solution does the essay propose for sharing the grading between AI and teachers, and how would it work in practice?
    dimensions: [SP]
  - text: How would AI grading change the way students learn and teachers teach over time?
    dimensions: [ED]
  - text: How does the essay weigh the arguments of supporters and critics, and what does it concede to the other side?
    dimensions: [BA]

criteria:
  - name: Ethical insight and social implications
    look_for:
      - Examines fairness, bias and unequal access
      - Notices unintended side effects on particular groups of students
      - Treats ethical questions with nuance, from more than one side
    examples:
      - Notes that a scorer trained on past marks can penalise dialects and second-language writers
      - Asks who is accountable when nobody can explain a grade
  - name: Technical and practical feasibility
    look_for:
      - Understands how automated scoring works and how it fails
      - Considers cost and deployment in real schools
      - Provides for human oversight
    examples:
      - Explains that software can reward length and long words in place of reasoning
      - Proposes a pilot in which teachers audit a sample of the machine's scores
  - name: Educational and pedagogical impact
    look_for:
      - Considers the effect on learning and on student agency
      - Considers the teacher's role and the curriculum
      - Looks at long-term consequences
    examples:
      - Warns that students may learn to write for the algorithm and stop taking risks
      - Observes that teachers plan lessons from what they find while marking

dimensions:
  - id: PU
    name: Problem Understanding
    weight: 20%
    description: Sees the several problems that AI grading is meant to solve (speed, consistency, access) in real schools.
    levels:
      4: Explains slow marking, inconsistent marks and unequal access to feedback, and shows how they arise in real schools.
      3: Explains at least two of the problems, with some detail from school life.
      2: Describes one problem, or lists several without explaining them.
      1: Mentions in passing that AI saves time.
      0: Not addressed.
  - id: EI
    name: Ethical Insight
    weight: 25%
    description: Examines fairness, bias, transparency and inclusion from several sides.
    levels:
      4: Explains how bias arises and whom it harms, and weighs transparency and inclusion from several sides.
      3: Explains two or more ethical concerns and who is affected.
      2: Names an ethical concern and gives a reason for it.
      1: Calls AI grading fair or unfair without saying why.
      0: Not addressed.
  - id: SP
    name: Solution Proposal
    weight: 20%
    description: Proposes a clear, realistic and justified alternative to full automation.
    levels:
      4: Sets out a specific plan with human oversight, justifies it, and deals with its cost or limits.
      3: Proposes a workable plan and gives reasons for it.
      2: Suggests an alternative, with little on how it would work.
      1: Says only that AI should be used or banned.
      0: Not addressed.
  - id: ED
    name: Educational Impact
    weight: 20%
    description: Traces the consequences for teachers, students and learning over time.
    levels:
      4: Traces how students' learning, the teacher's role and the curriculum would change in the long term.
      3: Explains effects on both students and teachers.
      2: Describes one effect on learning or teaching.
      1: Asserts that education would be better or worse, without saying how.
      0: Not addressed.
  - id: BA
    name: Argument Balance
    weight: 15%
    description: Treats the arguments of both sides fairly and critically.
    levels:
      4: States the strongest case of supporters and of critics, tests each, and concedes what is true.
      3: Presents both sides fairly and answers an objection.
      2: Mentions the other side without weighing it.
      1: Argues one side only, or dismisses the other.
      0: Not addressed.
