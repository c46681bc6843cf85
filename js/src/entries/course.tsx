import { Course } from "../course/Course";
import styles from "../course/course.css";
import questionStyles from "../course/question.css";
import { widget } from "../mount";

export default widget(Course, styles + questionStyles);
