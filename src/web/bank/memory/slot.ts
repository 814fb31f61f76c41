import { NEW_QUIZ, type Quiz, quizSchema } from '../../../sdk/bank/quiz.ts';
import type { Slot } from '../../ui/bank/slot.ts';

export const QUIZ: Slot<Quiz> = { name: 'memory-51', version: 1, schema: quizSchema, initial: NEW_QUIZ };
